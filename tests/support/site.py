"""The built site, and a web space on loopback that serves it as plain files from a subfolder."""

import mimetypes
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).parents[2]
SUBFOLDER = "/some/folder/"
# The service worker is active only when it has stored every file.
STORED = """new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(() => resolve());
    setTimeout(() => reject(new Error("The site was not stored for offline use.")), 90_000);
})"""


def build_site(folder, random_org):
    """`random_org` is the address that the site asks in place of RANDOM.ORG."""
    command = [sys.executable, "-m", "sitebuild", "--out", str(folder), "--random-org", random_org]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return Path(folder)


class Request(NamedTuple):
    path: str  # below the subfolder; a path outside it begins with a slash
    status: int
    size: int  # of the whole file


class WebSpace:
    """It sends no header that lets a browser cache a file, so what works offline is the service worker's doing.

    Each attribute may be changed while it runs.
    """

    def __init__(self, folder):
        self.folder = Path(folder)
        self.requests = []
        self.is_offline = False  # then each connection is closed without an answer
        self.breaks_off = lambda path: False  # true for a file whose download ends halfway
        self.before_answer = lambda path: None  # it may wait, to hold a file back
        self.headers = {}
        space = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    space._answer(self)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128  # a browser asks for many modules at once

        self._server = Server(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}{SUBFOLDER}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def _answer(self, handler):
        if self.is_offline:
            return
        path = unquote(urlsplit(handler.path).path).removeprefix(SUBFOLDER) or "index.html"
        self.before_answer(path)
        file = (self.folder / path).resolve()
        if not (file.is_relative_to(self.folder.resolve()) and file.is_file()):
            self.requests.append(Request(path, 404, 0))
            handler.send_error(404)
            return
        content = file.read_bytes()
        self.requests.append(Request(path, 200, len(content)))
        handler.send_response(200)
        media_type = mimetypes.guess_type(file)[0] or "application/octet-stream"
        for name, value in {"Content-Type": media_type, "Content-Length": len(content), **self.headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(content[: len(content) // 2] if self.breaks_off(path) else content)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
