"""Real Chromium, at a phone's size."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phoning import LOOPBACK, PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need chromium on the path."
    no_other_host = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[no_other_host])


@pytest.fixture
def visit(chromium, serve):
    """Opens a link. An error in the script, or anything that the policy blocks, fails the test."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def make(link, size=(360, 740), scheme="dark", beside=None):
        """With `beside`, it is another tab in that page's browser."""
        is_phone, viewport = size[0] < 600, {"width": size[0], "height": size[1]}
        if not beside:
            contexts.append(
                chromium.new_context(
                    viewport=viewport, color_scheme=scheme, has_touch=is_phone, is_mobile=is_phone
                )
            )
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note)
        with page.expect_response("**/changes"):
            page.goto(link)
        return page

    yield make
    for one in contexts:
        one.close()
    assert errors == []
