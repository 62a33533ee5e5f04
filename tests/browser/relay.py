"""A loopback relay between a browser and the game, which loses or holds back what it is told to."""

from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.phoning import LOOPBACK, PATIENCE_SECONDS, free_port


class Relay(ThreadingHTTPServer):
    """Its sets hold the ends of paths, such as "/act". The empty text matches every path."""

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Exchange)
        self.url, self.game_port = f"http://{LOOPBACK}:{self.server_port}", free_port()
        self.loses_requests, self.loses_replies, self.hangs = set(), set(), set()
        self.buffers = False  # passes a reply on only once it has ended, as some tunnels do
        self.posted = []  # the path and the body of each, whether it was passed on or not
        self.is_closed = Event()
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def mend(self):
        self.loses_requests, self.loses_replies, self.hangs = set(), set(), set()

    def close(self):
        self.is_closed.set()
        self.shutdown()
        self.server_close()


class _Exchange(BaseHTTPRequestHandler):
    def _is_in(self, endings):
        return self.path.partition("?")[0].endswith(tuple(endings))

    def _pass_on(self):
        relay, body = self.server, self.rfile.read(int(self.headers.get("content-length", 0)))
        if self.command == "POST":
            relay.posted.append((self.path, body))
        if self._is_in(relay.hangs):
            relay.is_closed.wait()
            return
        if self._is_in(relay.loses_requests):
            return
        game = HTTPConnection(LOOPBACK, relay.game_port, timeout=PATIENCE_SECONDS)
        with closing(game), suppress(OSError, HTTPException):
            game.request(self.command, self.path, body, dict(self.headers))
            reply = game.getresponse()
            whole = reply.read() if relay.buffers else b""
            if self._is_in(relay.loses_replies):
                return
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(whole)
            while chunk := reply.read1():
                self.wfile.write(chunk)

    do_GET = do_HEAD = do_POST = _pass_on

    def log_message(self, *_):
        pass
