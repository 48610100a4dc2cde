"""A button that answers a field of the open form. `choices.js` has it look chosen before the server has answered."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import js, toggle
from healthweb.ui.components.browser_state import BROWSER
from healthweb.ui.components.reading import ModelVar
from healthweb.ui.states.acting import Acting


def choice(label: Any, option: ModelVar, *more: Any, **props: Any) -> rx.Component:
    value, tapped = option.value | "", f"{BROWSER.tapped}?.[{option.name}]"
    is_on = js(f"({tapped} === undefined ? {option.on} : {tapped} === {value})", bool)
    return toggle(
        label, is_on, Acting.tap(option.name, value), *more, data_answers=option.name, data_value=value, **props
    )


def awaits_server() -> ModelVar:
    """For `aria-busy`, on whatever still shows the choice before."""
    return js(f"Boolean({BROWSER.tapped})", bool)
