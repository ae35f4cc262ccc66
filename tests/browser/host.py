"""Another site on this machine. The app is on 127.0.0.1, and to a browser `localhost` is a different site."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .support import LOOPBACK

# As Streamlit Community Cloud does, it hands its query to the frame, and shows the one that it is told.
LISTENING = """<body style="margin: 0"><iframe style="width: 100%%; height: 98vh; border: 0"></iframe><script>
document.querySelector("iframe").src = "%s/" + location.search;
addEventListener("message", ({ data }) => {
    if (data.stCommVersion === 1 && data.type === "SET_QUERY_PARAM")
        history.replaceState(null, "", location.pathname + data.queryParams);
});
</script>"""


@contextmanager
def site_showing(html):
    """Gives the address of a site whose every page is this one."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<!doctype html>{html}".encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}"
        finally:
            server.shutdown()
