"""The floor: a bare python-socketio server that commits one SQLite row as durably as Healthweb, and broadcasts.

python -m benchmarks.floor PORT FOLDER
"""

import sqlite3
import sys
from pathlib import Path
from typing import Any

import socketio
import uvicorn

from healthweb.cli.server import UVICORN
from healthweb.store.connections import DURABLE

NAMESPACE = "/_event"


def main(port: int, folder: Path) -> None:
    database = sqlite3.connect(folder / "floor.sqlite")
    database.executescript(f"PRAGMA journal_mode = WAL; {DURABLE} CREATE TABLE log (message TEXT)")
    server: Any = socketio.AsyncServer(async_mode="asgi", transports=["websocket"], ping_interval=3, ping_timeout=60)

    async def join(sid: str, size: int) -> None:
        await server.emit("event", {"me": "x" * size}, to=sid, namespace=NAMESPACE)

    async def command(_sid: str, key: str, size: int) -> None:
        with database:
            database.execute("INSERT INTO log VALUES (?)", ["x" * size])
        await server.emit("event", {key: "x" * size}, namespace=NAMESPACE)

    server.on("join", join, namespace=NAMESPACE)
    server.on("command", command, namespace=NAMESPACE)
    uvicorn.run(socketio.ASGIApp(server, socketio_path="/_event"), host="127.0.0.1", port=port, **UVICORN)


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
