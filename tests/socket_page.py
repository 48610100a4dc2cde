"""A page without a browser: it speaks to the server's socket as one does, and keeps all that it is sent."""

import contextlib
import json
import re
from queue import SimpleQueue
from threading import Thread
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

NAMESPACE = "/_event"
ROOT = "reflex___state____state"
LIVE = f"{ROOT}.healthweb___ui___live___store____live"
PATIENCE_SECONDS = 30


def event_name(handler):
    """ "Acting.undo", as Reflex spells it."""
    state, method = handler.split(".")
    spelt = re.sub(r"(?<!^)(?=[A-Z])", "_", state).lower()
    return f"{ROOT}.healthweb___ui___states___{spelt}____{spelt}.{method}"


class SocketPage:
    """`SocketPage(server).join("play", code, key)`. It takes in what has come only while it waits."""

    def __init__(self, server, path="/rules", query=None):
        self.path = path
        self.frames, self.scripts, self.store = [], [], {}
        query = f"token={uuid4()}" if query is None else query
        address = f"ws://127.0.0.1:{server.port}{NAMESPACE}/?EIO=4&transport=websocket&{query}"
        self._connection = connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None)
        self.socket = self._connection.__enter__()
        self._arrived = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        self._read()
        self.socket.send(f"40{NAMESPACE},{json.dumps({'event': self.event(f'{ROOT}.hydrate_and_load')})}")
        self.until(lambda: any(frame.startswith(("40", "44")) for frame in self.frames))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._connection.__exit__(None, None, None)

    # Speaking

    def event(self, name, /, **payload):
        return {"name": name, "payload": payload, "router_data": {"pathname": self.path, "asPath": self.path}}

    def emit(self, *data):
        self.socket.send(f"42{NAMESPACE},{json.dumps(data)}")

    def send(self, handler, /, **payload):
        self.emit("event", self.event(event_name(handler), **payload))

    def call(self, handler, /, **payload):
        """Use a handler that this page may, and wait until the server has dealt with it."""
        heard = self.heard
        self.send(handler, **payload)
        return self.until(lambda: self.heard > heard).settle()

    def is_heard(self, handler, /, **payload):
        """Try a handler, and say whether it got past the guard."""
        heard = self.heard
        self.send(handler, **payload)
        return self.settle().heard - heard > 1

    def join(self, page, code, key=None, **more):
        self.path = f"/{page}/{code}"
        self.store.pop("mode", None)
        self.send("Joining.join", hello={"page": page, "code": code, "key": key or "", **more})
        self.until(lambda: "mode" in self.store)
        return self.settle()

    # Listening

    def until(self, condition):
        while not condition():
            self._read()
        return self

    def settle(self):
        """Wait for all that is owed so far, by asking for something whose refusal comes after it and quotes it."""
        mark = uuid4().hex[:12]
        self.send("Start.create", name="", game=mark, creator_key="")
        return self.until(lambda: mark in self.frames[-1])

    @property
    def mode(self):
        return self.store.get("mode")

    @property
    def heard(self):
        return self.store["tab"]["heard"]

    @property
    def key(self):
        """The latest that the page was told to keep."""
        kept = [found[1] for script in self.scripts if (found := re.fullmatch(r"hw\.keep\((.*)\)", script))]
        return json.loads(f"[{kept[-1]}]")[2] if kept else None

    def _listen(self):
        """Pings are answered at once, or the server would drop a page that the test is not attending to."""
        with contextlib.suppress(ConnectionClosed):
            for frame in self.socket:
                if frame == "2":
                    self.socket.send("3")
                else:
                    self._arrived.put(frame)
        self._arrived.put(None)

    def _read(self):
        frame = self._arrived.get(timeout=PATIENCE_SECONDS)
        assert frame is not None, "The server closed the socket."
        self.frames.append(frame)
        if frame.startswith("42"):
            kind, update = json.loads(frame.partition(",")[2])
            if kind == "event":
                self.store |= update.get("delta", {}).get(LIVE, {})
                self.scripts += [one["payload"].get("javascript_code") for one in update.get("events", ())]
