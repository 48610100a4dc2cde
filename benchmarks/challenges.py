"""A private live game, in which every phone is in a challenge at once."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from benchmarks import stage
from benchmarks.clients import PATIENCE, Page
from benchmarks.stage import Timings, healthweb, joined, watchers
from healthweb.ui.present.offers import OPPONENT
from tests.client import Campaign
from tests.server import Server
from tests.socket_page import LIVE

PHONES = 300
SINGLY = 20
SETTLING_SECONDS = 1
"""After the last close, for anything that is still on its way."""


class Duellist(Page):
    """A phone that reads its challenges, and keeps what it is sent."""

    def __init__(self, game: Campaign, character: str) -> None:
        super().__init__(game.server.url, "play", game.code, game.seat(character), character)
        self.frames: list[str] = []
        self._shown: dict[str, Any] = {}
        self._changed = asyncio.Event()

    def hear(self, frame: str) -> None:
        super().hear(frame)
        self.frames.append(frame)
        if '"challenges"' in frame:
            self._shown = json.loads(frame.partition(",")[2])[1]["delta"][LIVE]["challenges"]
            self._changed.set()

    async def _until(self, read: Callable[[], Any]) -> Any:
        async with asyncio.timeout(2 * PATIENCE):
            while not (found := read()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def pick(self, opponent: "Duellist") -> None:
        await self.ask("Challenging.begin")
        await self.ask("Acting.tap", name=OPPONENT, value=opponent.character)

    async def make(self, move: str, step: str) -> None:
        """As soon as the page shows that step."""
        [duel] = await self._until(lambda: [duel for duel in self._shown.get("pressing", ()) if duel["step"] == step])
        await self.call("Challenging.move", challenge=duel["id"], step=step, character=self.character, move=move)

    async def sees_it_close(self) -> None:
        await self._until(lambda: "closed" in self._shown and "pressing" not in self._shown)


Pair = tuple[Duellist, Duellist]


async def _play(challenger: Duellist, defender: Duellist) -> float:
    """Four commands, each sent when its button appears: the seconds from the offer until both have seen it close."""
    start = time.perf_counter()
    await challenger.call("Challenging.offer")
    await asyncio.gather(challenger.make("rock", "1-open"), defender.make("scissors", "1-open"))
    await defender.make("accept", "1-decided")
    await asyncio.gather(challenger.sees_it_close(), defender.sees_it_close())
    return time.perf_counter() - start


async def _singly(pairs: list[Pair], bystanders: list[Page]) -> str:
    """`bystanders` is every page but the console."""
    seconds, to_the_two, to_others = [], 0, 0
    for pair in pairs:
        await pair[0].pick(pair[1])
        before = {page: page.received for page in bystanders}
        seconds.append(await _play(*pair))
        await asyncio.sleep(SETTLING_SECONDS / 4)
        to_the_two += sum(page.received - before[page] for page in pair)
        to_others += sum(page.received - before[page] for page in bystanders if page not in pair)
    return (
        f"One challenge among {PHONES} quiet phones, from offer to close: {Timings(seconds)}. "
        f"Bytes to each of the two: {to_the_two // len(pairs) // 2:,}. "
        f"To the other {PHONES - 2} and the screen, over {len(pairs)} challenges: {to_others:,}."
    )


def _settled(game: Campaign, pairs: list[Pair]) -> int:
    """How many left the defender one wound and one lost Trait, and the challenger neither."""
    view = game.view()
    costs = {shown["id"]: (shown["sheet"]["lethal"], shown["sheet"]["lost_physical"]) for shown in view["characters"]}
    return sum((costs[won.character], costs[lost.character]) == ((0, 0), (1, 1)) for won, lost in pairs)


def _strays(pairs: list[Pair], names: dict[str, str]) -> int:
    """Messages to phones that name, or carry the id of, anyone but the phone's own character and its opponent."""
    strays = 0
    for pair in pairs:
        own = {phone.character for phone in pair}
        others = [sign for key, name in names.items() if key not in own for sign in (key, name)]
        strays += sum(any(sign in frame for sign in others) for phone in pair for frame in phone.frames)
    return strays


def _private_game(server: Server) -> tuple[Campaign, list[Duellist], dict[str, str]]:
    game = Campaign(server, "masquerade")
    game.do("set_table", privacy="private")
    names = {game.add(name): name for name in (f"Vampire {number:03}" for number in range(PHONES))}
    return game, [Duellist(game, character) for character in names], names


async def challenges() -> AsyncIterator[str]:
    with healthweb() as server:
        game, phones, names = _private_game(server)
        pairs = list(zip(phones[::2], phones[1::2], strict=True))
        console, screen = watchers(game)
        async with joined([console, screen, *phones]):
            await asyncio.gather(*(challenger.pick(defender) for challenger, defender in pairs))
            await asyncio.sleep(SETTLING_SECONDS)
            for page in (console, screen, *phones):
                page.received = 0
            for phone in phones:
                phone.frames.clear()
            start, spent = time.perf_counter(), stage.processor_seconds(server)
            await asyncio.gather(*(_play(*pair) for pair in pairs))
            took, spent = time.perf_counter() - start, stage.processor_seconds(server) - spent
            left_open = len(game.view()["challenges"])
            await asyncio.sleep(SETTLING_SECONDS)
            yield (
                f"{len(pairs)} challenges at once among {PHONES} phones, from the first offer to the last close: "
                f"{took:.2f} s, and {spent:.2f} s of the server's processor."
            )
            yield (
                f"Of those, {_settled(game, pairs)} are on the sheets, and {left_open} still open; "
                f"{sum(phone.dropped for phone in phones)} phones dropped."
            )
            yield (
                f"Bytes to each phone: {sum(phone.received for phone in phones) // PHONES:,}. "
                f"To the console: {console.received:,}. To the screen: {screen.received:,}. "
                f"Messages to a phone about anyone but its two: {_strays(pairs, names)}."
            )
            yield await _singly(pairs[:SINGLY], [screen, *phones])
