"""The routes that take and give spreadsheets."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from healthweb.api import answers
from healthweb.api.openapi import shape
from healthweb.api.requests import ROSTER_BYTES, caller_of, download, read_bytes, room_for_upload, service_of
from healthweb.engine.errors import Invalid, NotFound
from healthweb.rosters.writing import FORMATS, Grid, roster_grid, template_grid
from healthweb.rules import rule_sets
from healthweb.service import imports

SPREADSHEETS = " ".join(media_type for _, media_type in FORMATS.values())

router = APIRouter(prefix="/api")


@router.post(
    "/campaigns/{code}/import",
    openapi_extra=shape("application/octet-stream", answers.Imported, preview={"type": "boolean"}),
)
async def import_roster(request: Request) -> Response:
    """Add the characters in a roster file, as one log entry. With `preview=true`, only say what would be added."""
    service, caller, preview = service_of(request), caller_of(request), request.query_params.get("preview", "false")
    system = await service.run(caller, imports.default_system)
    if preview not in ("true", "false"):
        raise Invalid("“preview” must be true or false.", "preview")
    with room_for_upload(request):
        data = await read_bytes(request, ROSTER_BYTES, "A roster")
        return JSONResponse(await imports.import_roster(service, caller, data, system, preview=preview == "true"))


@router.get("/campaigns/{code}/roster.{format}", openapi_extra=shape(gives=SPREADSHEETS))
async def export_roster(request: Request) -> Response:
    """The characters, as a `csv` or an `xlsx` that imports again."""
    name, characters = await service_of(request).run(caller_of(request), imports.name_and_characters)
    return await _spreadsheet(request, name, await service_of(request).file_workers.run(roster_grid, characters))


@router.get("/templates/{system}.{format}", openapi_extra=shape(gives=SPREADSHEETS))
async def get_template(request: Request) -> Response:
    """A `csv` or an `xlsx` to fill in, for one rule set."""
    rules = rule_sets().get(request.path_params["system"])
    if rules is None:
        raise NotFound("There is no such rule set.")
    return await _spreadsheet(request, f"{rules.title} template", template_grid(rules))


async def _spreadsheet(request: Request, name: str, grid: Grid) -> Response:
    ending = request.path_params["format"]
    if ending not in FORMATS:
        raise NotFound("A spreadsheet comes as .csv or .xlsx.")
    write, media_type = FORMATS[ending]
    return download(await service_of(request).file_workers.run(write, grid), media_type, name, f".{ending}")
