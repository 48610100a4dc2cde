"""Exporting a whole campaign, and restoring one."""

import gzip
import io
from collections.abc import Iterator

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from healthweb.api import answers
from healthweb.api.dependencies import CurrentCaller, Key, Service, address_of
from healthweb.api.downloads import attachment
from healthweb.api.openapi import api_router, gives_file, takes_json
from healthweb.api.requests import MB, RESTORE_BYTES, read_upload
from healthweb.service import archives, campaigns

LARGER_EXPORT_ADVICE = "Compress a larger one with gzip, as the console does, or run `healthweb restore FILE`."

router = api_router()


@router.post("/campaigns/restore", status_code=201, response_model=answers.Keys, openapi_extra=takes_json("Export"))
async def restore_campaign(request: Request, service: Service, key: Key) -> dict[str, str]:
    """Make a new campaign from an export, plain or gzipped. A newer or damaged one is refused."""
    campaigns.admit_new(service, address_of(request), key)
    async with read_upload(request, RESTORE_BYTES, "An export", LARGER_EXPORT_ADVICE) as export:
        return await archives.restore(service, export)


@router.get("/campaigns/{code}/export", response_model=answers.Export)
async def export_campaign(service: Service, caller: CurrentCaller) -> Response:
    """The whole campaign, without its keys."""
    name, compressed = await archives.export(service, caller)
    headers = attachment(name, ".healthweb.json")
    return StreamingResponse(_decompress(compressed), media_type="application/json", headers=headers)


def _decompress(compressed: bytes) -> Iterator[bytes]:
    with gzip.open(io.BytesIO(compressed)) as file:
        while chunk := file.read(MB):
            yield chunk


@router.get("/campaigns/{code}/export.gz", response_class=Response, responses=gives_file("application/gzip"))
async def export_campaign_compressed(service: Service, caller: CurrentCaller) -> Response:
    """The same export, gzipped."""
    name, compressed = await archives.export(service, caller)
    return Response(compressed, media_type="application/gzip", headers=attachment(name, ".healthweb.json.gz"))
