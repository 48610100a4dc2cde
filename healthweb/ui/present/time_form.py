"""The form for passing time."""

from healthweb.engine.time import DAY, HOUR, LONGEST, MINUTE, MONTH, TURN, YEAR, duration, earliest, turns_in
from healthweb.engine.words import slug, some
from healthweb.ui.models.forms import Box, Form, Row
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.widgets import UNITS, buttons, number
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View

SPANS = {
    "turn": ("1 turn", TURN),
    "minutes": ("10 minutes", 10 * MINUTE),
    "hour": ("1 hour", HOUR),
    "night": ("8 hours", 8 * HOUR),
    "day": ("1 day", DAY),
    "week": ("1 week", 7 * DAY),
    "month": ("1 month", MONTH),
    "year": ("1 year", YEAR),
}
KEYS = {name: str(place) for place, name in enumerate(SPANS, 1)} | {"next": "n", "healed": "h"}


def time_form(view: View, state: TabState) -> Filled:
    characters, answers, untils = view.characters.values(), state.answers, _untils(view)
    span, unit = answers.get("span", ""), answers.get("unit", "hours")
    many = answers.get("count", "") if span == "other" else ""
    lengths = {name: duration(seconds) for name, (_, seconds) in untils.items()}
    worse = [character.name for character in characters if any(event.danger for event in character.coming)]
    if "healed" in untils and worse:
        lengths["healed"] += f", but not {some(worse, 2)}"
    rows = [
        Row(
            "span",
            "For",
            options=buttons("span", {name: label for name, (label, _) in SPANS.items()} | {"other": "Other"}, span),
        ),
        Row(
            "until",
            "Or until",
            options=buttons("span", {name: label for name, (label, _) in untils.items()}, span, lengths),
        ),
    ]
    for option in rows[0].options + rows[1].options:
        option.key = KEYS.get(option.value, "")
    if span == "other":
        rows.append(
            Row(
                "count",
                "How long",
                "",
                buttons("unit", UNITS, unit),
                [Box("count", "How many", many, "numeric", wanted=not many)],
                "dice",
            )
        )
    feeding = answers.get("feeding", "no")
    if any(character.rules.feeds for character in characters):
        labels = {"no": "They go hungry", "yes": "They feed meanwhile"}
        rows.append(Row("feeding", "Blood", options=buttons("feeding", labels, feeding)))

    filled = Filled(Form(rows=[row for row in rows if row.options], serial=state.serial))
    if chosen := (SPANS | untils).get(span):
        filled.command = {"action": "advance", "turns": turns_in(chosen[1]), "feeding": feeding == "yes"}
    elif many.strip() and unit in UNITS:
        filled.command = {"action": "advance", unit: number(many), "feeding": feeding == "yes"}
    else:
        filled.form.missing = "Choose how long, and see what would happen."
    return filled


def _untils(view: View) -> dict[str, tuple[str, int]]:
    characters, now = view.characters.values(), view.now
    healed = [at for character in characters if (at := view.healed_at(character))]
    events = [event for character in characters for event in character.coming]
    deadlines = map(view.next_deadline, characters)
    shared = sorted({(event.at, event.everyone) for event in events if event.everyone}, reverse=True)
    ends = {
        "next": ("The next thing happens", earliest(*deadlines, *(event.at for event in events))),
        **{slug(heading): (heading, at) for at, heading in shared},
        "healed": ("Healed", max(healed, default=None)),
    }
    return {name: (label, min(at - now, LONGEST)) for name, (label, at) in ends.items() if at and at > now}
