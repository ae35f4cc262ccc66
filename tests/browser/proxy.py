"""A connection to the test's own server that the test can cut, as a closed lid or lost Wi-Fi would."""

import socket
import threading
from contextlib import contextmanager, suppress

from .support import LOOPBACK


class Proxy:
    def __init__(self, listener, server_url):
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        self.lead_to(server_url)
        self._listener, self._open, self._is_cut = listener, [], False
        threading.Thread(target=self._accept, daemon=True).start()

    def lead_to(self, server_url):
        self._port = int(server_url.rpartition(":")[2])

    def cut(self):
        self._is_cut = True
        while self._open:
            _close(self._open.pop())

    def mend(self):
        self._is_cut = False

    def _accept(self):
        with suppress(OSError):  # the listener was closed
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, browser):
        if not self._is_cut:
            with suppress(OSError):
                server = socket.create_connection((LOOPBACK, self._port))
                self._open += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    threading.Thread(target=_copy, args=ends, daemon=True).start()
                return
        _close(browser)


def _copy(source, destination):
    with suppress(OSError):
        while data := source.recv(65536):
            destination.sendall(data)
    _close(destination)


def _close(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


@contextmanager
def proxy_to(server_url):
    listener = socket.create_server((LOOPBACK, 0))
    proxy = Proxy(listener, server_url)
    try:
        yield proxy
    finally:
        proxy.cut()
        _close(listener)
