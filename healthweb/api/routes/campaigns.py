"""Starting a campaign, looking at it, taking a seat in it, and deleting it."""

import asyncio
from typing import Annotated, Any

from fastapi import Query, Request, Response

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, JsonBody, Key, Service, WholeNumber, address_of, must_be
from healthweb.api.openapi import api_router, takes_json
from healthweb.engine.errors import Unavailable
from healthweb.service import campaigns, commands, seats
from healthweb.service.keys import viewer_of
from healthweb.service.unit_of_work import UnitOfWork

LONG_POLL_SECONDS = 25

router = api_router()


@router.post("/campaigns", status_code=201, response_model=answers.Keys, openapi_extra=takes_json("NewCampaign"))
async def create_campaign(request: Request, service: Service, key: Key, body: JsonBody) -> dict[str, str]:
    """Start a campaign. The game master's key is shown this once."""
    return await campaigns.create(service, address_of(request), key, body)


@router.get("/campaigns/{code}", response_model=answers.View)
async def view_campaign(
    service: Service,
    caller: CurrentCaller,
    after: Annotated[WholeNumber | None, must_be("after", "a whole number, 0 or more"), Query()] = None,
) -> dict[str, Any]:
    """The campaign as the caller may see it. With `after`, wait up to 25 seconds for a later revision."""
    if after is not None:
        code = await service.run(caller, _check_key)
        try:
            await service.wait(code, after, LONG_POLL_SECONDS)
        except asyncio.CancelledError:
            raise Unavailable("The server is stopping. Ask again once it is back.") from None
    return await service.run(caller, commands.view)


def _check_key(unit: UnitOfWork) -> str:
    """So that a wrong key is refused before the wait, and not after it. Returns the campaign's code."""
    viewer_of(unit.saved, unit.key_digest)
    return unit.saved.code


@router.delete("/campaigns/{code}", status_code=204, response_class=Response)
async def delete_campaign(service: Service, caller: CurrentCaller) -> None:
    """Delete the campaign for good."""
    await campaigns.delete(service, caller)


@router.post("/campaigns/{code}/seats", status_code=201, response_model=answers.Seat, openapi_extra=takes_json("Claim"))
async def claim_seat(service: Service, body: JsonBody, caller: CurrentCaller) -> dict[str, str]:
    """Claim a free character. The game master's key reissues a taken seat, and the old key dies."""
    return await service.run(caller, lambda unit: seats.claim(unit, body))
