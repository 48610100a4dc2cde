"""The log, and the story that it tells."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Response

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, Service, WholeNumber, must_be
from healthweb.api.openapi import api_router, gives_file
from healthweb.campaign.chronicle.markdown import markdown
from healthweb.campaign.chronicle.recap import recap
from healthweb.campaign.chronicle.search import phrase_of
from healthweb.service import chronicle, commands

router = api_router()


async def _before(
    before: Annotated[WholeNumber | None, must_be("before", "a whole number, 0 or more"), Query()] = None,
) -> int | None:
    """A dependency, so that it is checked before the key."""
    return before


Before = Annotated[int | None, Depends(_before)]


@router.get("/campaigns/{code}/log", response_model=answers.Log)
async def read_log(
    service: Service,
    before: Before,
    caller: CurrentCaller,
    search: Annotated[str, Query(description="A phrase, in any letter case and with or without accents.")] = "",
    character: Annotated[str, Query(description="An id or a name.")] = "",
) -> dict[str, Any]:
    """The 50 entries before the one given, oldest first. Only what the caller may read is searched."""
    phrase = phrase_of(search)
    if not (phrase or character):
        return {"log": await service.run(caller, lambda unit: commands.log_page(unit, before))}
    mark = await service.run(caller, chronicle.bookmark)
    return {
        "log": await chronicle.read(service, mark, lambda log: chronicle.found(log, phrase, character or None, before))
    }


@router.get("/campaigns/{code}/characters/{character:path}/history", response_model=answers.History)
async def read_history(
    service: Service,
    character: Annotated[str, Path(description="An id or a name.")],
    before: Before,
    caller: CurrentCaller,
) -> dict[str, Any]:
    """A character's harm over time, and what will become of them if they are left alone."""
    mark = await service.run(caller, chronicle.bookmark)
    return await chronicle.read(service, mark, lambda log: chronicle.history(log, character, before))


@router.get("/campaigns/{code}/recap", response_class=Response, responses=gives_file("text/markdown"))
async def read_recap(
    service: Service,
    caller: CurrentCaller,
    chapter: Annotated[WholeNumber | None, must_be("chapter", "a whole number, from 1"), Query()] = None,
) -> Response:
    """What happened in a chapter, the latest by default, as the caller may know it."""
    mark = await service.run(caller, chronicle.bookmark)
    text = await chronicle.read(service, mark, lambda log: markdown(recap(log, chapter)))
    return Response(text, media_type="text/markdown")
