"""Importing and exporting characters as spreadsheets."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Query, Request, Response

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, Flag, Service, must_be
from healthweb.api.downloads import attachment
from healthweb.api.openapi import TAKES_FILE, api_router, gives_file
from healthweb.api.requests import ROSTER_BYTES, read_upload
from healthweb.campaign.state import Settings
from healthweb.data_games.catalogue import Catalogue
from healthweb.engine.errors import NotFound
from healthweb.rosters.choices import Choices, parse_columns, parse_encoding
from healthweb.rosters.roster import Roster
from healthweb.rosters.writing import FORMATS, Grid, library_grid, roster_grid, template_grid
from healthweb.service import imports
from healthweb.service.campaign_service import CampaignService

GIVES_SPREADSHEET = gives_file(*(media_type for _, media_type in FORMATS.values()))

FileFormat = Annotated[str, Path(alias="format", description="`csv` or `xlsx`.")]
Place = Literal["characters", "library"]
PLACES = "characters or library"

router = api_router()


async def _settings(service: Service, caller: CurrentCaller) -> Settings:
    """A dependency, so that the key is checked before anything else in the request."""
    return await service.run(caller, imports.settings_for_import)


@router.post("/campaigns/{code}/import", response_model=answers.Imported, openapi_extra=TAKES_FILE)
async def import_roster(
    request: Request,
    service: Service,
    caller: CurrentCaller,
    settings: Annotated[Settings, Depends(_settings)],
    preview: Annotated[Flag, must_be("preview", "true or false"), Query()] = False,
    into: Annotated[Place, must_be("into", PLACES), Query()] = "characters",
    joins: Annotated[Flag, must_be("joins", "true or false"), Query()] = False,
    header: Annotated[Flag, must_be("header", "true or false"), Query()] = True,
    columns: Annotated[str | None, Query(description="JSON from our field to a header, or a number from 1.")] = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> dict[str, Any]:
    """Add the characters in a roster file, as one log entry. With `preview=true`, only say what would be added.

    With `into=library` they are kept as foes, and one of the same name is replaced. With `joins=true` they join
    the encounter. `columns`, `header`, `encoding` and `sheet` say how to read the file, in place of guesses.
    """
    choices = Choices(parse_columns(columns or "{}"), header, parse_encoding(encoding) if encoding else None, sheet)
    roster = Roster(for_library=into == "library", choices=choices)
    async with read_upload(request, ROSTER_BYTES, "A roster") as data:
        return await imports.import_roster(service, caller, data, settings, roster, preview=preview, joins=joins)


@router.get("/campaigns/{code}/roster.{format}", response_class=Response, responses=GIVES_SPREADSHEET)
async def export_roster(
    service: Service,
    caller: CurrentCaller,
    file_format: FileFormat,
    source: Annotated[Place, must_be("from", PLACES), Query(alias="from")] = "characters",
    template: str | None = None,
) -> Response:
    """The characters, or with `from=library` the foes, as a `csv` or an `xlsx` that imports again.

    With `template=SYSTEM` it is one to fill in, for any game as this campaign has it.
    """
    if template is not None:
        settings = await service.run(caller, imports.settings_for_export)
        return await _template(service, settings.catalogue, template, file_format)
    if source == "library":
        settings = await service.run(caller, imports.settings_for_export)
        name = f"{settings.name} library"
        grid = await service.file_workers.run(library_grid, settings.foes, settings.catalogue)
    else:
        campaign = await service.run(caller, imports.campaign_for_export)
        name, grid = campaign.settings.name, await service.file_workers.run(roster_grid, campaign)
    return await _spreadsheet(service, name, grid, file_format)


@router.get("/templates/{system}.{format}", response_class=Response, responses=GIVES_SPREADSHEET)
async def get_template(service: Service, system: str, file_format: FileFormat) -> Response:
    """A `csv` or an `xlsx` to fill in, for one of the games that the server comes with."""
    return await _template(service, Catalogue(), system, file_format)


async def _template(service: CampaignService, games: Catalogue, system: str, file_format: str) -> Response:
    rules = games.get(system)
    if rules is None:
        raise NotFound("There is no such rule set.")
    return await _spreadsheet(service, f"{rules.title} template", template_grid(rules), file_format)


async def _spreadsheet(service: CampaignService, name: str, grid: Grid, file_format: str) -> Response:
    if file_format not in FORMATS:
        raise NotFound("A spreadsheet comes as .csv or .xlsx.")
    write, media_type = FORMATS[file_format]
    content = await service.file_workers.run(write, grid)
    return Response(content, media_type=media_type, headers=attachment(name, f".{file_format}"))
