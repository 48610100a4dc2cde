"""The builder: a game's form, with a live card beside it. `builder.js` keeps what is typed and tapped."""

from typing import Any

import reflex as rx

from healthweb.ui.components import card
from healthweb.ui.components.base import button, div, each, el, js, link, size, two_press_button, when
from healthweb.ui.components.reading import BUILDER, PAGE, ModelVar
from healthweb.ui.components.shell import campaign_notice, campaign_page, lost_banner, notice, theme_button
from healthweb.ui.models.builder import Block, Caution, Entry, GameForm, Saving, Trial
from healthweb.ui.pages.mishaps import locked
from healthweb.ui.states.building import Building

BENCH = BUILDER.bench
FORM, TRIAL, SAVING = BENCH.form.to(GameForm), BENCH.trial.to(Trial), BENCH.saving.to(Saving)
SKETCH = js("hw.sketch()", dict[str, Any])


def _press(press: ModelVar, **props: Any) -> rx.Component:
    return el.button(
        el.bdi(press.label),
        type="button",
        aria_label=press.spoken,
        data_sets=press.sets,
        data_move=press.move,
        data_place=press.place,
        data_focus=press.focus,
        **props,
    )


def _tools(presses: ModelVar, class_name: str = "") -> rx.Component:
    return when(size(presses), div("options tools", each(presses, lambda press: _press(press, class_name=class_name))))


def _problem(problem: ModelVar, place: ModelVar) -> rx.Component:
    return when(problem, el.p(problem, id="wrong-" + place, class_name="problem", data_wrong=True))


def _caution(caution: ModelVar) -> rx.Component:
    return div("caution", el.p(caution.text), _press(caution.remedy))


@rx.memo
def builder_entry(item: rx.Var[Entry]) -> rx.Component:
    entry: ModelVar = item
    # The browser owns what is typed, so an update cannot disturb it.
    box = {
        "id": entry.place,
        "default_value": entry.value | "",
        "placeholder": entry.usual,
        "data_typed": entry.place,
        "aria_invalid": rx.cond(entry.problem, "true", "false"),
        "aria_describedby": rx.cond(entry.problem, "wrong-" + entry.place, None),
        "dir": "auto",
    }
    note = when(entry.note, el.small(entry.note))
    choices = each(entry.options, lambda press: _press(press, aria_pressed=rx.cond(press.on, "true", "false")))

    def buttons(presses: rx.Component) -> rx.Component:
        return el.div(
            div("asks", el.b(entry.label), note), div("options", presses), role="group", aria_label=entry.label
        )

    def typed(*controls: rx.Component) -> rx.Component:
        return el.div(div("asks", el.label(entry.label, html_for=entry.place), note), div("options", *controls))

    return div(
        "asked",
        rx.match(
            entry.kind,
            ("choice", buttons(choices)),
            ("moves", buttons(each(entry.options, _press))),
            ("paragraphs", typed(el.textarea(rows=4, max_length=10_000, **box))),
            typed(el.input(max_length=600, auto_complete="off", **box), choices),
        ),
        _problem(entry.problem, entry.place),
        data_kind=entry.kind,
    )


def _entries(entries: ModelVar) -> rx.Component:
    return div("entries", each(entries, lambda entry: rx.fragment(builder_entry(item=entry), key=entry.place)))


@rx.memo
def builder_block(item: rx.Var[Block]) -> rx.Component:
    block: ModelVar = item
    is_item = block.kind == "item"
    heading = rx.cond(is_item, el.h4(el.bdi(block.heading)), el.div(el.h3(block.heading), el.small(block.note)))
    return div(
        "block",
        el.header(when(block.heading, heading), rx.cond(is_item, _tools(block.tools, "quiet"), _tools(block.tools))),
        _entries(block.asks),
        when(size(block.folded), el.details(el.summary("More"), _entries(block.folded))),
        _problem(block.problem, block.place),
        when(block.caution, _caution(block.caution.to(Caution))),
        custom_attrs={"role": rx.cond(is_item, "group", None)},
        aria_label=rx.cond(is_item, block.heading, None),
        data_kind=block.kind,
        data_place=block.place,
    )


def _blocks(blocks: ModelVar) -> rx.Component:
    return each(blocks, lambda block: rx.fragment(builder_block(item=block), key=block.place))


def _section(section: ModelVar) -> rx.Component:
    return el.section(
        el.header(el.div(el.h2(el.bdi(section.title)), el.small(section.note)), _tools(section.tools, "quiet")),
        _blocks(section.blocks),
        el.details(el.summary(section.fold_label), _blocks(section.folded)),
        role="group",
        aria_label=section.title,
        data_place=section.place,
        key=section.place,
    )


def _what_is_wrong() -> rx.Component:
    show = el.button("Show me", type="button", data_show_wrong=True, data_offline=True)
    return when(FORM.problem, div("mistake", el.p(FORM.problem, class_name="problem"), show))


def _trial() -> rx.Component:
    shown = TRIAL.card
    told = rx.fragment(
        each(TRIAL.lines, el.p),
        each(TRIAL.questions, lambda question: el.p(el.b("You would be asked: "), question)),
        when(~TRIAL.has_moves, el.p("Nothing done here is kept. The card follows the rules as you change them.")),
    )
    steps = div(
        "options",
        el.button("Take that back", type="button", data_keep_moves="-1"),
        el.button("Start the card afresh", type="button", data_keep_moves="0"),
    )
    return el.aside(
        el.header(el.h2("Try it"), when(BENCH.trial, el.small(TRIAL.clock))),
        el.div(_what_is_wrong(), role="status"),
        when(
            BENCH.trial,
            div("member", *card.row_content(shown), **card.marked(shown)),
            div("told", told, role="status", aria_label="What happened", tab_index=0),
            _entries(TRIAL.asks),
            when(TRIAL.has_moves, steps),
        ),
        aria_label="Try it",
        id="try",
        tab_index=-1,
    )


def _new_campaign() -> list[rx.Component]:
    key = el.label("This server's creator key, from its host", el.input(name="creator", type="password"))
    return [builder_entry(item=BENCH.campaign.to(Entry)), when(BUILDER.needs_creator_key, key)]


def _change() -> list[rx.Component]:
    preview = el.div(
        when(SAVING.problem, el.p(SAVING.problem, class_name="problem")),
        div("outcomes", each(SAVING.outcomes, lambda outcome: card.outcome(outcome))),
        div("reasons", each(SAVING.lines, el.p)),
        when(SAVING.fatal, el.p(SAVING.fatal, class_name="fatal")),
        role="status",
        aria_label="What this would do",
    )
    return [_entries(SAVING.asks), preview]


def _finish(*, in_campaign: bool) -> rx.Component:
    if in_campaign:
        save = button(SAVING.label, Building.save(SKETCH, SAVING.seen | ""), "go", data_once=True)
        go = rx.fragment(each(SAVING.tools, lambda press: _press(press, class_name="go")), when(SAVING.is_ready, save))
    else:
        go = button("Start a campaign of it", Building.create(SKETCH, js("hw.key()")), "go", data_once=True)
    return el.section(
        el.h2("Save it" if in_campaign else "Play it"),
        each(FORM.cautions, _caution),
        *(_change() if in_campaign else _new_campaign()),
        _what_is_wrong(),
        when(~FORM.problem, div("options", go, button("Download", Building.download(SKETCH)))),
        class_name="finish",
        data_place="saving",
        tab_index=-1,
    )


def _own_game(game: ModelVar) -> rx.Component:
    def act(verb: str, event: Any, class_name: str = "") -> rx.Component:
        return button(verb, event, class_name, aria_label=f"{verb} " + game.title, data_once=True)

    return el.li(
        el.div(el.b(el.bdi(game.title)), el.p(game.about, class_name="quiet")),
        div(
            "options",
            act("Change", Building.start_from_own(game.name, False)),
            act("Copy", Building.start_from_own(game.name, True)),
            when(game.can_remove, act("Remove", Building.remove(game.name), "risky")),
        ),
    )


def _origins() -> rx.Component:
    def origin(title: Any, about: Any, name: Any) -> rx.Component:
        return button(rx.fragment(el.b(title), el.span(about)), Building.start_from(name), "origin")

    return el.main(
        when(size(BENCH.own), el.section(el.h2("This campaign's games"), el.ul(each(BENCH.own, _own_game)))),
        el.section(
            el.h2("Start from"),
            div(
                "origins",
                origin("A blank game", "One track, to make your own.", ""),
                each(BENCH.shipped, lambda game: origin(game.title, game.about, game.name)),
            ),
            div(
                "options",
                el.label(
                    "Open a game's file", el.input(type="file", accept=".json", data_game=True), class_name="pick"
                ),
            ),
        ),
        class_name="choosing",
    )


def _page(back: rx.Component, *, in_campaign: bool) -> rx.Component:
    building = el.main(
        div(
            "form",
            link("Go to the live card", "#try", "button to-card"),
            each(FORM.sections, _section),
            _tools(FORM.tools),
        ),
        _trial(),
        _finish(in_campaign=in_campaign),
        class_name="building",
        key=FORM.serial,
    )
    warning = "Press again to drop what you have built here."
    again = two_press_button("Start again", rx.call_script("hw.beginSketch({})"), "quiet", warning=warning)
    return rx.fragment(
        el.header(el.h1("Your own game"), div("options", when(BENCH.form, again), back, theme_button())),
        rx.cond(BENCH, rx.cond(BENCH.form, building, _origins()), el.main(el.p("Connecting…"))),
        # For `builder.js` to press.
        el.button(hidden=True, on_click=Building.show(SKETCH), data_send_sketch=True),
        el.button(hidden=True, on_click=Building.open_file(js("hw.chosenFile")), data_send_file=True),
    )


def builder() -> rx.Component:
    return div(
        "page builder",
        lost_banner(),
        _page(link("Start page", "/", "button quiet"), in_campaign=False),
        notice(BUILDER.problem, BUILDER.attempt, bad=True),
    )


def campaign_builder() -> rx.Component:
    whole = rx.fragment(
        _page(link("Back to the console", js("hw.sibling('gm')"), "button quiet"), in_campaign=True),
        # An empty campaign's console opens on a dialog. It is not drawn here, but the shell leaves notices to it.
        when(PAGE.tab.dialog, campaign_notice()),
    )
    return campaign_page("builder", ("console", whole), ("locked", locked()))
