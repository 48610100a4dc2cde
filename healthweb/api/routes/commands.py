"""Giving a command, or asking what it would do."""

from typing import Any

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, JsonBody, Service
from healthweb.api.openapi import api_router, takes_json
from healthweb.service import commands

router = api_router()


@router.post("/campaigns/{code}/commands", response_model=answers.Answer, openapi_extra=takes_json("Command"))
async def give_command(service: Service, body: JsonBody, caller: CurrentCaller) -> dict[str, Any]:
    """Apply one command. The answer comes once it is safely stored."""
    return await service.run(caller, lambda unit: commands.command(unit, body), commits=True)


@router.post("/campaigns/{code}/preview", response_model=answers.Preview, openapi_extra=takes_json("Command"))
async def preview_command(service: Service, body: JsonBody, caller: CurrentCaller) -> dict[str, Any]:
    """What a command would do. It changes nothing and rolls nothing."""
    return await service.run(caller, lambda unit: commands.preview(unit, body))
