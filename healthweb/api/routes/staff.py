"""Giving staff keys of their own, and ending them."""

from fastapi import Response

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, JsonBody, Service
from healthweb.api.openapi import api_router, takes_json
from healthweb.service import staff

router = api_router()


@router.post(
    "/campaigns/{code}/staff", status_code=201, response_model=answers.StaffKey, openapi_extra=takes_json("NewStaff")
)
async def add_staff(service: Service, body: JsonBody, caller: CurrentCaller) -> dict[str, str]:
    """Name a member of staff. Their key is shown this once."""
    return await service.run(caller, lambda unit: staff.add(unit, body))


@router.delete("/campaigns/{code}/staff/{member}", status_code=204, response_class=Response)
async def remove_staff(service: Service, caller: CurrentCaller, member: str) -> None:
    """End one member's key. Their entries keep their name."""
    await service.run(caller, lambda unit: staff.remove(unit, member))
