"""What routes are given: the service, the caller, and checked parameters.

Each dependency is `async`, or FastAPI would send it to a thread. They run in the order of a route's arguments, which
is therefore the order in which a request's faults are refused.
"""

from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer
from pydantic import (
    StringConstraints,
    ValidateAs,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)
from starlette.requests import HTTPConnection

from healthweb.api.requests import read_json
from healthweb.engine.errors import BadKey, Invalid
from healthweb.service.campaign_service import CampaignService
from healthweb.service.keys import Caller


async def _service(request: Request) -> CampaignService:
    return request.app.state.service


class _BearerKey(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        """A request may have no key, but a malformed one is never treated as none."""
        if credentials := await super().__call__(request):
            return credentials.credentials
        if "authorization" in request.headers:
            raise BadKey("Send the key as “Authorization: Bearer KEY”.")
        return None


Service = Annotated[CampaignService, Depends(_service)]
Key = Annotated[str | None, Depends(_BearerKey(scheme_name="key", auto_error=False))]
JsonBody = Annotated[Any, Depends(read_json)]
"""Not FastAPI's `Body`, which needs a Content-Type, and is read whole before any dependency can refuse it."""


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


class _Caller(_BearerKey):
    """It reads the key itself, which spares each command the solving of one more dependency."""

    async def __call__(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, request: Request, code: Annotated[str, Path(description="The campaign's code, in any letter case.")]
    ) -> Caller:
        return Caller(code, await super().__call__(request), address_of(request))


CurrentCaller = Annotated[Caller, Depends(_Caller(scheme_name="key", auto_error=False))]

_Digits = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]
WholeNumber = Annotated[
    int, ValidateAs(_Digits, int), WithJsonSchema({"type": "integer", "minimum": 0, "exclusiveMaximum": 10**18})
]
"""Digits only: a plain `int` would also take `+1`, `1.0` and `1_000`."""
Flag = Annotated[
    bool, ValidateAs(Literal["true", "false"], lambda text: text == "true"), WithJsonSchema({"type": "boolean"})
]
"""A plain `bool` would also take `yes`, `on` and `1`."""


def must_be(name: str, wanted: str) -> WrapValidator:
    """Refuses a bad parameter at once and in the API's own shape. FastAPI would run the other dependencies first."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise Invalid(f"“{name}” must be {wanted}.", name) from None

    return WrapValidator(validate)
