"""A stand-in for Windows' IocpProactor, under which asyncio's own proactor loop runs on any system."""

import asyncio
import select
from asyncio.proactor_events import BaseProactorEventLoop


class Proactor:
    """As on Windows, accepting fails when the client has reset its connection meanwhile."""

    def __init__(self):
        self.waiting = {}

    def set_loop(self, loop):
        self.loop = loop

    def _when_readable(self, connection, read):
        future = self.loop.create_future()
        self.waiting[connection] = (future, read)
        return future

    def select(self, timeout=None):
        self.waiting = {key: job for key, job in self.waiting.items() if not job[0].done() and key.fileno() != -1}
        for connection in select.select(list(self.waiting), [], [], 0.01)[0]:
            future, read = self.waiting.pop(connection)
            try:
                future.set_result(read())
            except OSError as error:
                future.set_exception(error)
        return []

    def accept(self, listener):
        def finish():
            connection, _ = listener.accept()
            try:
                return connection, connection.getpeername()
            except OSError:
                connection.close()
                raise

        return self._when_readable(listener, finish)

    def recv_into(self, connection, buffer):
        return self._when_readable(connection, lambda: connection.recv_into(buffer))

    def send(self, connection, data):
        future = self.loop.create_future()
        connection.sendall(data)
        future.set_result(len(data))
        return future

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


def pretend_windows_asyncio(monkeypatch):
    monkeypatch.setattr(asyncio, "IocpProactor", Proactor, raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", BaseProactorEventLoop, raising=False)
