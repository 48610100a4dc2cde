"""The API as an ASGI app, with every failure in the one shape: `{error, message}`."""

import functools

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from healthweb.api import spare_keys
from healthweb.api.openapi import build_document
from healthweb.api.routes import ROUTERS
from healthweb.engine.errors import RateLimited, Refusal
from healthweb.service.campaign_service import CampaignService


def make_api(service: CampaignService) -> FastAPI:
    api = FastAPI(
        openapi_url=None,  # we serve it, and without FastAPI's docs pages, which load from a CDN
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # or it looks for a collector at each request
    )
    api.openapi = functools.cache(lambda: build_document(api))
    api.state.service = service
    api.state.uploads = 0
    for router in ROUTERS:
        api.routes.extend(router.routes)  # `include_router` would have each request matched twice
    api.include_router(spare_keys.router, include_in_schema=False)
    api.exception_handler(Refusal)(_refuse)
    api.exception_handler(HTTPException)(_no_such_route)
    return api


async def _refuse(_request: Request, refusal: Refusal) -> Response:
    body = {"error": refusal.error, "message": refusal.message, **refusal.more}
    if refusal.field:
        body["field"] = refusal.field
    headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
    if isinstance(refusal, RateLimited):
        headers["Retry-After"] = str(refusal.retry_after)
    return JSONResponse(body, refusal.status, headers)


async def _no_such_route(_request: Request, error: HTTPException) -> Response:
    body = {"error": "not_found", "message": "The API has no such route. See /api/openapi.json."}
    if error.status_code == 405:
        body = {"error": "method_not_allowed", "message": "This route does not take that method."}
    return JSONResponse(body, error.status_code, error.headers)
