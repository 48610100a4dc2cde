"""One browser's socket, for sending."""

import asyncio

from healthweb.ui.live.connection import Connection
from tests.garbage import garbage


class Socket:
    def __init__(self):
        self.sent = []
        self.connection = Connection(self.send)

    async def send(self, message):
        self.sent.append(message["text"])


def test_a_closed_connection_sends_no_more_and_lets_its_socket_go_at_once():
    async def play():
        socket = Socket()
        socket.connection.send("first")
        await asyncio.sleep(0)
        socket.connection.close()
        socket.connection.close()
        socket.connection.send("second")
        await asyncio.sleep(0)
        return socket.sent

    with garbage() as found:
        assert asyncio.run(play()) == ["first"]
    assert Socket not in found
