"""A web server on loopback that serves given bytes, whole or cut short."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock
from urllib.parse import unquote


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.requests.append(path)
        if path not in self.server.files:
            return self.send_error(404)
        content = self.server.files[path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(
            content[: len(content) // 2] if path in self.server.cut else content
        )

    def log_message(self, *arguments):
        pass


class FileServer(HTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.cut, self.requests = files, set(), []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def serving_files(files):
    server = FileServer(files)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        with mock.patch.dict("os.environ", no_proxy="127.0.0.1"):
            yield server
    finally:
        server.stop()
