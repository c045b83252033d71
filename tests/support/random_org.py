"""A stand-in for RANDOM.ORG on loopback."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NUMBERS = b"1\n2\n3\n4\n5\n6\n7\n65535\n"
HEADERS = {"Location": "/moved", "Access-Control-Allow-Origin": "*"}  # the second lets a page ask


class StandIn:
    def __init__(self):
        self.answer = 200, NUMBERS
        self.headers = {}
        self.quota = b"1000000\n"
        self.requests = []  # each a path and its User-Agent
        self.may_answer = threading.Event()
        self.may_answer.set()
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                stand_in.requests.append((self.path, self.headers["User-Agent"]))
                stand_in.may_answer.wait()
                status, body = (200, stand_in.quota) if "/quota/" in self.path else stand_in.answer
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in (HEADERS | stand_in.headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()
