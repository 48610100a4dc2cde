"""The real server, killed again and again while bots write to it."""

import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx

from healthweb.store import backups
from healthweb.store.database import FILE_NAME
from tests.hosted import Hosted, refusal

WRITERS = 6
KILLS = 2
PATIENCE = 120


def test_every_answered_command_counts_exactly_once(own_server):
    rng, answered, retried = Random(9), {}, set()
    progress, up, done = threading.Condition(), threading.Event(), threading.Event()

    def client():
        return httpx.Client(base_url=f"{own_server.url}/api", trust_env=False, timeout=PATIENCE)

    def write(writer):
        with client() as http:
            for number in itertools.count():
                if done.is_set():
                    return
                command_id, answer = f"{writer}-{number}", None
                while answer is None:
                    assert up.wait(PATIENCE)
                    try:
                        answer = game.through(http).do("advance", minutes=1, command_id=command_id)
                    except httpx.TransportError:
                        retried.add(command_id)
                with progress:
                    answered[command_id] = answer
                    progress.notify()

    def let_them_write():
        enough = len(answered) + rng.randint(15, 40)
        up.set()
        with progress:
            assert progress.wait_for(lambda: len(answered) >= enough, PATIENCE)

    with client() as http, ThreadPoolExecutor(WRITERS) as pool:
        game = Hosted.new(http)
        start = game.view()
        writers = [pool.submit(write, writer) for writer in range(WRITERS)]
        with contextlib.ExitStack() as finish:
            finish.callback(up.set)
            finish.callback(done.set)
            for _ in range(KILLS):
                let_them_write()
                up.clear()
                own_server.kill()
                own_server.start()
            let_them_write()
        for writer in writers:
            writer.result()

        assert retried, "No kill met a command on its way."
        end, entries = game.view(), list(range(1, len(answered) + 1))
        assert sorted(answer["entry"] for answer in answered.values()) == entries
        assert [entry["id"] for entry in game.whole_log()] == entries
        assert (end["clock"] - start["clock"], end["revision"] - start["revision"]) == (60 * len(entries), len(entries))
        for command_id in {*retried, next(iter(answered))}:
            assert game.do("advance", minutes=1, command_id=command_id) == answered[command_id]
            assert refusal(game.send("advance", minutes=2, command_id=command_id)) == (409, "command_id_reused")
        assert game.view() == end
        assert "Traceback" not in own_server.output()
        assert backups.listed(own_server.data / FILE_NAME), "The server took no backup of its own accord."
