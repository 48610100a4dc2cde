"""The routes. Each reads the request, and hands it to the service."""

import asyncio
import gzip
import io
from collections.abc import Iterator
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from healthweb.api import answers, roster_routes
from healthweb.api.openapi import COMMAND, document, shape
from healthweb.api.requests import (
    MB,
    PORTRAIT_BYTES,
    RESTORE_BYTES,
    address_of,
    caller_of,
    download,
    key_of,
    read_bytes,
    read_json,
    room_for_upload,
    service_of,
    whole_number,
)
from healthweb.campaign.commands.settings import NewCampaign
from healthweb.engine.errors import Unavailable
from healthweb.service import archives, campaigns, commands, portraits, seats
from healthweb.service.health import check_database
from healthweb.service.keys import viewer_of
from healthweb.service.unit_of_work import UnitOfWork

LONG_POLL_SECONDS = 25
WAY_OUT = "Compress a larger one with gzip, as the console does, or run `healthweb restore FILE`."
NUMBER = {"type": "integer", "minimum": 0, "maximum": 10**18 - 1}

router = APIRouter(prefix="/api")
ROUTERS = (router, roster_routes.router)


@router.get("/health", openapi_extra=shape(gives=answers.Health))
async def health(request: Request) -> Response:
    """Whether the server is ready and its database answers."""
    await check_database(service_of(request))
    return JSONResponse({"status": "ok"})


@router.post("/campaigns", status_code=201, openapi_extra=shape(NewCampaign, answers.Keys))
async def create_campaign(request: Request) -> Response:
    """Start a campaign. The game master's key is shown this once."""
    return JSONResponse(
        await campaigns.create(service_of(request), address_of(request), key_of(request), await read_json(request)), 201
    )


@router.post("/campaigns/restore", status_code=201, openapi_extra=shape(answers.Export, answers.Keys))
async def restore_campaign(request: Request) -> Response:
    """Make a new campaign from an export, plain or gzipped. A newer or damaged one is refused."""
    service = service_of(request)
    campaigns.admit_new(service, address_of(request), key_of(request))
    with room_for_upload(request):
        data = await read_bytes(request, RESTORE_BYTES, "An export", WAY_OUT)
        return JSONResponse(await archives.restore(service, data), 201)


@router.get("/campaigns/{code}/export", openapi_extra=shape(gives=answers.Export))
async def export_campaign(request: Request) -> Response:
    """The whole campaign, without its keys."""
    name, packed = await archives.export(service_of(request), caller_of(request))
    return download(_unpacked(packed), "application/json", name, ".healthweb.json")


def _unpacked(packed: bytes) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(packed)) as file:
        while piece := file.read(MB):
            yield piece


@router.get("/campaigns/{code}/export.gz", openapi_extra=shape(gives="application/gzip"))
async def export_campaign_compressed(request: Request) -> Response:
    """The same export, gzipped."""
    name, packed = await archives.export(service_of(request), caller_of(request))
    return download(packed, "application/gzip", name, ".healthweb.json.gz")


@router.get("/campaigns/{code}", openapi_extra=shape(gives=answers.View, after=NUMBER))
async def view_campaign(request: Request) -> Response:
    """The campaign as the caller may see it. With `after`, wait up to 25 seconds for a later revision."""
    service, caller = service_of(request), caller_of(request)
    if (after := whole_number(request, "after")) is not None:
        code = await service.run(caller, _admit)
        try:
            await service.wait(code, after, LONG_POLL_SECONDS)
        except asyncio.CancelledError:
            raise Unavailable("The server is stopping. Ask again once it is back.") from None
    return JSONResponse(await service.run(caller, commands.view))


def _admit(unit: UnitOfWork) -> str:
    """A wrong key is refused before the wait, and not after it."""
    viewer_of(unit.saved, unit.key_digest)
    return unit.saved.code


@router.delete("/campaigns/{code}", status_code=204, openapi_extra=shape())
async def delete_campaign(request: Request) -> Response:
    """Delete the campaign for good."""
    await campaigns.delete(service_of(request), caller_of(request))
    return Response(status_code=204)


@router.post("/campaigns/{code}/commands", openapi_extra=shape(COMMAND, answers.Answer))
async def give_command(request: Request) -> Response:
    """Apply one command. The answer comes once it is safely stored."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda unit: commands.command(unit, body)))


@router.post("/campaigns/{code}/preview", openapi_extra=shape(COMMAND, answers.Preview))
async def preview_command(request: Request) -> Response:
    """What a command would do. It changes nothing and rolls nothing."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda unit: commands.preview(unit, body)))


@router.get("/campaigns/{code}/log", openapi_extra=shape(gives=answers.Log, before=NUMBER))
async def read_log(request: Request) -> Response:
    """The 50 entries before the one given, oldest first."""
    before = whole_number(request, "before")
    log = await service_of(request).run(caller_of(request), lambda unit: commands.log_page(unit, before))
    return JSONResponse({"log": log})


@router.post("/campaigns/{code}/seats", status_code=201, openapi_extra=shape(seats.Claim, answers.Seat))
async def claim_seat(request: Request) -> Response:
    """Claim a free character. The game master's key reissues a taken seat, and the old key dies."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda unit: seats.claim(unit, body)), 201)


@router.put(
    "/campaigns/{code}/characters/{character}/portrait", openapi_extra=shape("application/octet-stream", answers.Answer)
)
async def set_portrait(request: Request) -> Response:
    """Give a character a portrait. The body is the picture's bytes."""
    service, caller, character = service_of(request), caller_of(request), request.path_params["character"]
    await service.run(caller, lambda unit: portraits.check_allowed(unit, character))
    with room_for_upload(request):
        upload = await read_bytes(request, PORTRAIT_BYTES, "A picture")
        return JSONResponse(await portraits.change(service, caller, character, upload))


@router.delete("/campaigns/{code}/characters/{character}/portrait", openapi_extra=shape(gives=answers.Answer))
async def clear_portrait(request: Request) -> Response:
    """Take a character's portrait away."""
    character = request.path_params["character"]
    return JSONResponse(await portraits.change(service_of(request), caller_of(request), character, None))


@router.get("/campaigns/{code}/portraits/{portrait}", openapi_extra=shape(gives="image/webp"))
async def get_portrait(request: Request) -> Response:
    """The picture that a character's `portrait` names."""
    portrait = request.path_params["portrait"]
    image = await service_of(request).run(caller_of(request), lambda unit: portraits.image(unit, portrait))
    return Response(
        image, media_type="image/webp", headers={"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
    )


@cache
def _document() -> bytes:
    return bytes(JSONResponse(document(*ROUTERS)).body)


@router.get("/openapi.json", openapi_extra=shape(gives=dict))
async def describe_api() -> Response:
    """This document."""
    return Response(await asyncio.to_thread(_document), media_type="application/json")
