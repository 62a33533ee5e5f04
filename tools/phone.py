"""Hosts a campaign on the real screen, on loopback, and speaks to it as a phone does."""

import json
import os
import re
import secrets
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tools.terminal import PATIENCE_SECONDS, Terminal

LOOPBACK = "127.0.0.1"


def host(screen: Terminal, program: Path, campaign: Path, **variables: str) -> dict[str, Any]:
    """Gives what `seats --json` prints, with the screen back at its panes."""
    screen.press(f":host address={LOOPBACK}\r", "")
    command, deadline = [program, "seats", campaign, "--json"], time.time() + PATIENCE_SECONDS
    while time.time() < deadline:
        done = subprocess.run(command, env=os.environ | variables, capture_output=True)
        if not done.returncode:
            screen.press("\x03", "Roll log")
            return json.loads(done.stdout)
    raise TimeoutError(f"It never began to host. The screen was:\n{screen.text}")


def _fetch_bytes(link: str, body: object = None, **headers: str) -> tuple[int, bytes]:
    parts = urlsplit(link)
    connection = HTTPConnection(LOOPBACK, parts.port, timeout=PATIENCE_SECONDS)
    try:
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, parts.path, sent, {"Origin": f"http://{parts.netloc}"} | headers)
        reply = connection.getresponse()
        return reply.status, reply.read()
    finally:
        connection.close()


def fetch(link: str, body: object = None) -> tuple[int, str]:
    """With a body, it is posted."""
    status, data = _fetch_bytes(link, body)
    return status, data.decode()


def _files(link: str) -> dict[str, str]:
    names = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', fetch(link)[1])
    return {"": link} | {name: f"{link.rpartition('/')[0]}/{name}" for name in names}


def first_page(link: str) -> dict[str, str]:
    """The page, and then each file that it loads, by name."""
    replies = {name: fetch(address) for name, address in _files(link).items()}
    if missing := [name for name, (status, _) in replies.items() if status != 200]:
        raise LookupError(f"The server lacks {missing}")
    return {name: text for name, (_, text) in replies.items()}


def first_page_bytes(link: str) -> int:
    """As they are sent to a browser, which takes gzip."""
    headers = {"Accept-Encoding": "gzip"}
    return sum(len(_fetch_bytes(address, **headers)[1]) for address in _files(link).values())


def roll(link: str, stat: str) -> str:
    [run] = re.findall(r'data-run="(\w+)"', fetch(link)[1])
    asked = {"command": "roll", "fields": {"stat": stat}, "id": secrets.token_hex(8), "run": run}
    return str(json.loads(fetch(f"{link}/act", asked)[1])["text"])
