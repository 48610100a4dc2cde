"""The builder. Each handler is given the browser's whole sketch."""

import base64
import binascii
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import uuid4

import reflex as rx
from limits import RateLimitItemPerMinute

from healthweb.engine.errors import Invalid, Refusal, Refused
from healthweb.engine.parsing import parse
from healthweb.service import campaigns
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.service.workers import Workers
from healthweb.ui.page_models.others import Bench, Welcome
from healthweb.ui.present import builder
from healthweb.ui.present.builder_answers import NOT_A_GAME, as_file, from_file
from healthweb.ui.sketch import Sketch
from healthweb.ui.states.context import context
from healthweb.ui.states.guard import guarded
from healthweb.ui.states.scripts import script
from healthweb.ui.views.view import View

T = TypeVar("T")

SKETCHES = RateLimitItemPerMinute(900, namespace="sketches")
"""For each address. Anyone may build, so their work is counted, and has one thread that no command needs."""
WORKERS = Workers("builder", 1)
CHANGED = "Something changed just before that arrived, so nothing was saved. Read the preview, and save it again."


async def _work(job: Callable[[], T]) -> T:
    context().service.rates.spend(SKETCHES, context().address)
    return await WORKERS.run(job)


def _campaign() -> View | None:
    """Only for a key to the console. Anyone else builds as from the start page."""
    tab = context().joined
    return context().view() if tab and tab.mode == "console" else None


def _begin(answers: dict[str, str]) -> Any:
    return script("beginSketch", answers | {"serial": uuid4().hex})


async def _show(sketch: dict[str, Any]) -> None:
    view = _campaign()
    context().connection.show(Bench(bench=await _work(lambda: builder.workbench(view, parse(Sketch, sketch)))))


class Building(rx.State):
    @rx.event
    @guarded()
    async def welcome(self) -> Any:
        context().connection.show(Welcome(needs_creator_key=bool(context().service.creator_digest)))
        return script("sendSketch")

    @rx.event
    @guarded()
    async def show(self, sketch: dict[str, Any]) -> None:
        await _show(sketch)

    @rx.event
    @guarded()
    async def start_from(self, name: str) -> Any:
        """A shipped game's name, or none for a blank one."""
        return _begin(builder.from_shipped(name) if name else {})

    @rx.event
    @guarded("console")
    async def start_from_own(self, name: str, as_new: bool) -> Any:
        return _begin(builder.from_own(context().view(), name, as_new=as_new))

    @rx.event
    @guarded()
    async def open_file(self, encoded: str) -> Any:
        try:
            content = base64.b64decode(encoded.encode("ascii", "replace"), validate=True)
        except binascii.Error:
            raise Invalid(NOT_A_GAME) from None
        view = _campaign()
        return _begin(await _work(lambda: builder.from_elsewhere(view, from_file(content))))

    @rx.event
    @guarded()
    async def download(self, sketch: dict[str, Any]) -> Any:
        view = _campaign()
        game = await _work(lambda: builder.finished(view, parse(Sketch, sketch).answers))
        return script("downloadGame", f"{game.name}.json", as_file(game))

    @rx.event
    @guarded()
    async def create(self, sketch: dict[str, Any], creator_key: str) -> Any:
        answers = parse(Sketch, sketch).answers
        game = await _work(lambda: builder.finished(None, answers))
        name = answers.get(builder.CAMPAIGN, "").strip() or game.label
        wanted = {"name": name, "system": game.name, "games": [game.written()]}
        made = await campaigns.create(context().service, context().address, creator_key, wanted)
        return [script("dropSketch"), script("enter", made["code"], made["gm_key"])]

    @rx.event
    @guarded("console")
    async def save(self, sketch: dict[str, Any], seen: str) -> Any:
        """`seen` stands for the preview that the page was showing."""
        answers, channel = parse(Sketch, sketch).answers, context().channel

        def command(unit: UnitOfWork) -> dict[str, Any]:
            view = View(channel.snapshot_at(unit.saved), unit.viewer)
            game = builder.finished(view, answers)
            saving = builder.saving(view, answers, game)
            if not saving.is_ready or saving.seen != seen:
                raise Refused(saving.problem or CHANGED)
            return builder.set_game(game)

        try:
            await context().send_command_for(command)
        except Refusal:
            await _show(sketch)
            raise
        return [script("dropSketch"), script("go", f"/gm/{context().tab.caller.code}")]

    @rx.event
    @guarded("console")
    async def remove(self, name: str) -> Any:
        await context().send_command(builder.remove_game(name))
        return script("go", f"/gm/{context().tab.caller.code}")
