"""The routes. Each reads the request, and hands it to the service."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from healthweb.api.requests import (
    PORTRAIT_BYTES,
    address_of,
    caller_of,
    read_bytes,
    read_json,
    service_of,
    whole_number,
)
from healthweb.service import campaigns, commands, portraits, seats
from healthweb.service.sitting import Sitting

LONG_POLL_SECONDS = 25

router = APIRouter(prefix="/api")


@router.get("/health")
async def health() -> Response:
    """Answers once the server is ready."""
    return JSONResponse({"status": "ok"})


@router.post("/campaigns", status_code=201)
async def create_campaign(request: Request) -> Response:
    """Start a campaign. The game master's key is shown this once."""
    return JSONResponse(await campaigns.create(service_of(request), address_of(request), await read_json(request)), 201)


@router.get("/campaigns/{code}")
async def view_campaign(request: Request) -> Response:
    """The campaign as the caller may see it. With `after`, wait up to 25 seconds for a later revision."""
    service, caller = service_of(request), caller_of(request)
    if (after := whole_number(request, "after")) is not None:
        await service.wait(await service.run(caller, _admit), after, LONG_POLL_SECONDS)
    return JSONResponse(await service.run(caller, commands.view))


def _admit(sitting: Sitting) -> str:
    return sitting.viewer and sitting.saved.code


@router.delete("/campaigns/{code}", status_code=204)
async def delete_campaign(request: Request) -> Response:
    """Delete the campaign for good."""
    await campaigns.delete(service_of(request), caller_of(request))
    return Response(status_code=204)


@router.post("/campaigns/{code}/commands")
async def give_command(request: Request) -> Response:
    """Apply one command. The answer comes once it is safely stored."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda at: commands.command(at, body)))


@router.post("/campaigns/{code}/preview")
async def preview_command(request: Request) -> Response:
    """What a command would do. It changes nothing and rolls nothing."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda at: commands.preview(at, body)))


@router.get("/campaigns/{code}/log")
async def read_log(request: Request) -> Response:
    """The 50 entries before the one given, oldest first."""
    before = whole_number(request, "before")
    log = await service_of(request).run(caller_of(request), lambda at: commands.log_page(at, before))
    return JSONResponse({"log": log})


@router.post("/campaigns/{code}/seats", status_code=201)
async def claim_seat(request: Request) -> Response:
    """Claim a free character. The game master's key reissues a taken seat, and the old key dies."""
    body = await read_json(request)
    return JSONResponse(await service_of(request).run(caller_of(request), lambda at: seats.claim(at, body)), 201)


@router.put("/campaigns/{code}/characters/{character}/portrait")
async def set_portrait(request: Request) -> Response:
    """Give a character a portrait. The body is the picture's bytes."""
    service, caller, character = service_of(request), caller_of(request), request.path_params["character"]
    await service.run(caller, lambda at: portraits.check_allowed(at, character))
    upload = await read_bytes(request, PORTRAIT_BYTES, "A picture")
    return JSONResponse(await portraits.change(service, caller, character, upload))


@router.delete("/campaigns/{code}/characters/{character}/portrait")
async def clear_portrait(request: Request) -> Response:
    """Take a character's portrait away."""
    character = request.path_params["character"]
    return JSONResponse(await portraits.change(service_of(request), caller_of(request), character, None))


@router.get("/campaigns/{code}/portraits/{portrait}")
async def get_portrait(request: Request) -> Response:
    """The picture that a character's `portrait` names."""
    portrait = request.path_params["portrait"]
    image = await service_of(request).run(caller_of(request), lambda at: portraits.image(at, portrait))
    return Response(
        image, media_type="image/webp", headers={"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
    )
