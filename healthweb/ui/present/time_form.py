"""The form for passing time."""

from collections.abc import Mapping
from typing import TypeVar

from healthweb.engine.calendar import as_typed
from healthweb.engine.time import DAY, HOUR, LONGEST, MINUTE, MONTH, TURN, YEAR, duration, earliest, turns_in
from healthweb.engine.words import count, slug
from healthweb.ui.models.forms import Box, Form, Row
from healthweb.ui.present.downtime import left_unhealed, treated_first, treatments, waited_for, with_remedies
from healthweb.ui.present.forms import Filled
from healthweb.ui.present.rest_form import party_rests, resting
from healthweb.ui.present.widgets import UNITS, buttons, number
from healthweb.ui.tab_state import TabState
from healthweb.ui.views.view import View

T = TypeVar("T")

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
KEYS = {name: str(place) for place, name in enumerate(SPANS, 1)} | {
    "round": "1",
    "next": "n",
    "healed": "h",
    "treated": "t",
}


def time_form(view: View, state: TabState) -> Filled:
    treated = treatments(view)
    characters, answers, untils = view.characters.values(), state.answers, _untils(view, treated)
    span, unit = answers.get("span", ""), answers.get("unit", "hours")
    spans, units = SPANS, UNITS
    if view.encounter or view.rules.round_seconds != TURN:
        spans = {"round": ("1 round", view.rules.round_seconds)} | _without(SPANS, "turn")
        units = {"rounds": "Rounds"} | _without(UNITS, "turns")
    many = answers.get("count", "") if span == "other" else ""
    lengths = {name: duration(seconds, view.rules.round_seconds) for name, (_, seconds) in untils.items()}
    until_labels = {name: label for name, (label, _) in untils.items()}
    if view.calendar is not None:
        until_labels["date"] = "A date"
    is_treating = span == "treated" and span in untils
    note = _who_heals(view, treated if is_treating else {}, "healed" in untils or is_treating)
    rows = [
        Row(
            "span",
            "For",
            options=buttons("span", {name: label for name, (label, _) in spans.items()} | {"other": "Other"}, span),
        ),
        Row("until", "Or until", note, buttons("span", until_labels, span, lengths)),
    ]
    rests = party_rests(view)
    rest_labels = {name: rest.about.label for name, rest in rests.items()}
    rest_lengths = {name: duration(rest.seconds) for name, rest in rests.items()}
    rest_buttons = buttons("span", rest_labels, span, rest_lengths)
    for option in rest_buttons:
        initial = option.label[0].lower()
        option.key = "" if initial in KEYS.values() else initial
    rows.append(Row("rest", "Or the party takes a", options=rest_buttons))
    rest_rows, decided = resting(view, span, answers) if span in rests else ([], [])
    rows += rest_rows
    for option in rows[0].options + rows[1].options:
        option.key = KEYS.get(option.value, "")
    if span == "other":
        rows.append(
            Row(
                "count",
                "How long",
                "",
                buttons("unit", units, unit),
                [Box("count", "How many", many, "numeric", wanted=not many)],
                "dice",
            )
        )
    date = answers.get("date", "").strip() if span == "date" else ""
    if span == "date" and view.calendar is not None:
        today = as_typed(view.calendar + view.now // DAY)
        box = Box("date", "Year-month-day", date, wanted=not date)
        rows.append(Row("date", "The date", f"Today is {today}.", boxes=[box], kind="date"))
    feeding = answers.get("feeding", "no")
    if any(character.rules.feeds for character in characters):
        labels = {"no": "They go hungry", "yes": "They feed meanwhile"}
        rows.append(Row("feeding", "Blood", options=buttons("feeding", labels, feeding)))

    filled = Filled(Form(rows=[row for row in rows if row.options or row.boxes], serial=state.serial))
    if span in rests:
        filled.command = {"action": "advance", "rest": span, "resting": decided, "feeding": feeding == "yes"}
        filled.form.deed = f"Take a {rest_labels[span].lower()}, and pass {rest_lengths[span]}"
    elif chosen := (spans | untils).get(span):
        length = {"rounds": 1} if span == "round" else {"turns": turns_in(chosen[1])}
        filled.command = {"action": "advance", **length, "feeding": feeding == "yes"}
        filled.form.deed = f"Pass {chosen[0] if span in spans else lengths[span]}"
        if is_treating:
            filled.command["remedies"] = [{"character": key, "remedy": remedy} for key, (remedy, _) in treated.items()]
    elif many.strip() and unit in units:
        filled.command = {"action": "advance", unit: number(many), "feeding": feeding == "yes"}
        filled.form.deed = f"Pass {many.strip()} {unit.removesuffix('s') if number(many) == 1 else unit}"
    elif date:
        filled.command = {"action": "advance", "date": date, "feeding": feeding == "yes"}
        filled.form.deed = "Pass the time to that date"
    else:
        filled.form.missing = "Choose how long, and see what would happen."
    if filled.command:
        at_risk, remedies = with_remedies(view, filled.command, answers)
        filled.form.rows += at_risk
        if remedies:
            filled.command["remedies"] = remedies
            filled.form.deed += f", with {count(len(remedies), 'remedy', 'remedies')}"
    return filled


def _without(labels: dict[str, T], left_out: str) -> dict[str, T]:
    return {name: label for name, label in labels.items() if name != left_out}


def _who_heals(view: View, treated: Mapping[str, tuple[str, int]], anyone_heals: bool) -> str:
    left_out = left_unhealed(view, treated)
    warning = f"Healed leaves out {left_out}." if anyone_heals else f"Waiting will not heal {left_out}."
    return f"{treated_first(view, treated)} {warning if left_out else ''}".strip()


def _untils(view: View, treated: Mapping[str, tuple[str, int]]) -> dict[str, tuple[str, int]]:
    characters, now = waited_for(view), view.now
    healed = [at for character in characters if (at := view.healed_at(character))]
    events = [event for character in characters for event in character.coming]
    deadlines = map(view.next_deadline, characters)
    shared = sorted({(event.at, event.everyone) for event in events if event.everyone}, reverse=True)
    ends = {
        "next": ("The next thing happens", earliest(*deadlines, *(event.at for event in events))),
        **{slug(heading): (heading, at) for at, heading in shared},
        "healed": ("Healed", max(healed, default=None)),
        "treated": ("Treated and healed", max(*healed, *(at for _, at in treated.values()), now) if treated else None),
    }
    return {name: (label, min(at - now, LONGEST)) for name, (label, at) in ends.items() if at and at > now}
