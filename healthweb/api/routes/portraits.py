"""Setting, clearing and fetching portraits."""

from typing import Annotated, Any

from fastapi import Path, Request, Response

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, Service
from healthweb.api.openapi import TAKES_FILE, api_router, gives_file
from healthweb.api.requests import PORTRAIT_BYTES, read_upload
from healthweb.service import portraits

CHARACTERS_PORTRAIT = "/campaigns/{code}/characters/{character}/portrait"
CACHE_HEADERS = {"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}

Character = Annotated[str, Path(description="A character's id or name.")]

router = api_router()


@router.put(CHARACTERS_PORTRAIT, response_model=answers.Answer, openapi_extra=TAKES_FILE)
async def set_portrait(
    request: Request, service: Service, caller: CurrentCaller, character: Character
) -> dict[str, Any]:
    """Give a character a portrait. The body is the picture's bytes."""
    await service.run(caller, lambda unit: portraits.check_allowed(unit, character))
    async with read_upload(request, PORTRAIT_BYTES, "A picture") as picture:
        return await portraits.change(service, caller, character, picture)


@router.delete(CHARACTERS_PORTRAIT, response_model=answers.Answer)
async def clear_portrait(service: Service, caller: CurrentCaller, character: Character) -> dict[str, Any]:
    """Take a character's portrait away."""
    return await portraits.change(service, caller, character, None)


@router.get("/campaigns/{code}/portraits/{portrait}", response_class=Response, responses=gives_file("image/webp"))
async def get_portrait(service: Service, caller: CurrentCaller, portrait: str) -> Response:
    """The picture that a character's `portrait` names."""
    image = await service.run(caller, lambda unit: portraits.image(unit, portrait))
    return Response(image, media_type="image/webp", headers=CACHE_HEADERS)
