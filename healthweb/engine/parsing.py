"""From what a client sent to a typed value, or to a refusal that a person can read."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from healthweb.engine.errors import Invalid
from healthweb.engine.fields import Spec, specs
from healthweb.engine.words import excerpt, quoted

Model = TypeVar("Model", bound=BaseModel)

DEEPEST = 12

COMPLAINTS = {
    "missing": "is needed",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_unicode": "cannot hold broken Unicode",
    "string_too_short": "cannot be empty",
    "string_too_long": "can be {max_length:,} characters at most",
    "tuple_type": "must be a list",
    "too_short": "needs at least {min_length:,}",
    "too_long": "can hold {max_length:,} at most",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than_equal": "must be {le:,} or less",
    "value_error": "{error}",
}


def parse(model: type[Model], data: Any, under: str = "", context: Any = None) -> Model:
    """Validate JSON-like `data`. `under` is the field that held it, if any."""
    try:
        return model.model_validate(as_tuples(data, DEEPEST), context=context)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
        # A misspelt field is also a missing one; the misspelling is the more useful to hear of.
        error = next((found for found in errors if found["type"] == "extra_forbidden"), errors[0])
        raise _refusal(model, error, under) from None


def as_tuples(data: Any, depth: int) -> Any:
    if depth < 0:
        raise Invalid("That is nested too deeply.")
    if isinstance(data, list | tuple):
        return tuple(as_tuples(item, depth - 1) for item in data)
    if isinstance(data, dict):
        return {key: as_tuples(value, depth - 1) for key, value in data.items()}
    return data


def _refusal(model: type[BaseModel], error: ErrorDetails, under: str) -> Invalid:
    path = [part for part in error["loc"] if isinstance(part, str) and "[" not in part]
    field = ".".join(excerpt(part) for part in filter(None, [under, *path])) or None
    if error["type"] == "extra_forbidden":
        return Invalid(f"There is no field {quoted(error['loc'][-1])} here.", field)
    label, spec = _label(specs(model), path)
    if error["type"] in ("greater_than_equal", "less_than_equal") and spec and None not in (spec.least, spec.most):
        complaint = f"must be from {spec.least:,} to {spec.most:,}"
    else:
        complaint = COMPLAINTS.get(error["type"], "is not valid").format(**error.get("ctx", {}))
    return Invalid(f"{label or (field and quoted(field)) or 'The request'} {complaint}.", field)


def _label(known: tuple[Spec, ...], path: list[str]) -> tuple[str, Spec | None]:
    labels, spec = [], None
    for part in path:
        spec = next((candidate for candidate in known if candidate.name == part), None)
        if spec is None:
            break
        labels.append(spec.label)
        known = spec.parts
    return ": ".join(labels), spec
