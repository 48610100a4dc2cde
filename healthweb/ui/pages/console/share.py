"""The console's Share dialog."""

from typing import Any

import reflex as rx

from healthweb.ui.components.base import button, div, each, el, js, link, size, span, two_press_button, when
from healthweb.ui.components.form import options
from healthweb.ui.components.reading import CONSOLE, ModelVar
from healthweb.ui.components.shell import dialog
from healthweb.ui.states.sharing import Sharing


def _address(label: str, address: ModelVar) -> rx.Component:
    return div(
        "address",
        el.label(el.b(label), el.input(value=address, read_only=True)),
        el.button("Copy", type="button", data_copy=True, data_offline=True, aria_label=f"Copy: {label}"),
    )


def _seat(seat: ModelVar) -> rx.Component:
    return el.li(
        span("name", seat.name, dir="auto"),
        span("chip", seat.status, data_state=seat.status),
        button("New link", Sharing.reissue(seat.id), aria_label="New link: " + seat.name),
        button("Release", Sharing.release(seat.id), aria_label="Release: " + seat.name, disabled=~seat.taken),
        key=seat.id,
    )


def seat_request(asked: ModelVar) -> rx.Component:
    return div(
        "ask",
        el.p("A phone showing ", el.b(asked.number), " asks to play ", el.b(asked.name), "."),
        div(
            "options",
            button("Let them in", Sharing.answer_request(asked.character, asked.number, True), "go"),
            button("Refuse", Sharing.answer_request(asked.character, asked.number, False), "quiet"),
        ),
        key=asked.character,
    )


def cards_link(label: str) -> rx.Component:
    return link(label, js(f"'/cards/' + {CONSOLE.head.code}"), "button", target="_blank")


def _handover(*advice: Any) -> rx.Component:
    handover = CONSOLE.handover
    return div(
        "invite handover",
        el.img(src=handover.qr, alt="A QR code of the private link", class_name="qr"),
        el.div(el.h3(handover.title, dir="auto"), el.p(*advice), _address("Private link", handover.link)),
        data_reveal=True,
        key=handover.link,
    )


def _member(member: ModelVar) -> rx.Component:
    end = two_press_button(
        "End key",
        Sharing.end_staff(member.id),
        "risky",
        warning=member.name + "'s console will stop working. Press again to go ahead.",
        aria_label="End key: " + member.name,
    )
    return el.li(span("name", member.name, dir="auto"), end, key=member.id)


def _staff() -> rx.Component:
    handover, members = CONSOLE.handover, CONSOLE.share.staff
    name = el.input(
        name="name",
        required=True,
        max_length=60,
        placeholder="Their name",
        aria_label="Name of a new member of staff",
        auto_complete="off",
        dir="auto",
    )
    return el.section(
        el.h3("Staff"),
        el.small(
            "Each gets a console of their own, and can do all that you can but manage keys or delete the campaign."
        ),
        el.form(
            name,
            el.button("Add to staff", type="submit"),
            on_submit=Sharing.add_staff,
            class_name="address",
            key=rx.cond(handover.for_staff, handover.link, "new"),  # emptied once it has worked, and not before
        ),
        when(
            handover.for_staff,
            _handover(
                "Their own key, shown only this once: let them scan it now. If it is lost, end it and add them again."
            ),
        ),
        when(size(members), el.ul(each(members, _member), class_name="list")),
    )


def _keys() -> rx.Component:
    is_owner, handover = ~CONSOLE.staff_name, CONSOLE.handover
    new_key = two_press_button(
        "New game master's key",
        Sharing.new_gm_key,
        data_once=True,
        warning="Older console links will stop working. Press again to go ahead.",
    )
    revoke_cards = two_press_button(
        "Revoke printed cards",
        Sharing.revoke("invitation"),
        warning="Every printed card will stop working. Press again to go ahead.",
    )
    release_seats = two_press_button(
        "Release all seats",
        Sharing.revoke("seat"),
        "risky",
        warning="Every phone will lose its seat. Press again to go ahead.",
    )
    advice = rx.cond(
        handover.once,
        "It works once: the first phone to open it takes the seat.",
        "Whoever opens this link takes this place, so show it to nobody else.",
    )
    return rx.fragment(
        el.h3("Keys"),
        div(
            "options",
            button("Carry the console to another device", Sharing.show_console_link),
            when(is_owner, new_key),
            cards_link("Printable cards"),
            when(is_owner, revoke_cards, release_seats),
        ),
        when(handover.bool() & ~handover.for_staff, _handover(advice)),
    )


def share_dialog() -> rx.Component:
    share = CONSOLE.share
    joining = div(
        "invite",
        el.img(src=share.qr, alt="A QR code to join the campaign", class_name="qr"),
        el.div(
            el.p(share.advice, " Code: ", el.b(CONSOLE.head.code, class_name="code")),
            _address("For players", share.join),
            _address("For the TV", share.screen),
            _address("For a stream", share.overlay),
        ),
    )
    addresses = when(
        size(share.origins) > 1,
        el.h3("The server has several addresses"),
        options(share.origins, Sharing.choose_origin, role="group", aria_label="Address"),
    )
    return dialog(
        "share",
        "Share",
        when(
            share,
            when(size(CONSOLE.requests), div("requests", each(CONSOLE.requests, seat_request), data_reveal=True)),
            joining,
            addresses,
            el.h3("Joining"),
            options(share.joining, Sharing.set_joining, role="group", aria_label="Joining"),
            when(~CONSOLE.staff_name, _staff()),
            _keys(),
            when(share.seats, el.h3("Seats"), el.ul(each(share.seats, _seat), class_name="list")),
        ),
    )
