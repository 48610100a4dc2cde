"""The console's Share dialog."""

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
        el.button("Copy", type="button", data_copy=True, aria_label=f"Copy: {label}"),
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


def _handover() -> rx.Component:
    handover = CONSOLE.handover
    return when(
        handover,
        div(
            "invite handover",
            el.img(src=handover.qr, alt="A QR code of the private link", class_name="qr"),
            el.div(
                el.h3(handover.title, dir="auto"),
                rx.cond(
                    handover.once,
                    el.p("It works once: the first phone to open it takes the seat."),
                    el.p("Whoever opens this link takes this place, so show it to nobody else."),
                ),
                _address("Private link", handover.link),
            ),
            data_reveal=True,
            key=handover.link,
        ),
    )


def share_dialog() -> rx.Component:
    share = CONSOLE.share
    joining = div(
        "invite",
        el.img(src=share.qr, alt="A QR code to join the campaign", class_name="qr"),
        el.div(
            el.p("Players scan this, on the same Wi-Fi, or type the code ", el.b(CONSOLE.head.code, class_name="code")),
            _address("For players", share.join),
            _address("For the TV", share.screen),
            _address("For a stream", share.overlay),
        ),
    )
    addresses = when(
        size(share.origins) > 1,
        el.h3("This computer has several addresses"),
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
            el.h3("Players may"),
            options(share.joining, Sharing.set_joining, role="group", aria_label="Players may"),
            el.h3("Keys"),
            div(
                "options",
                button("Carry the console to another device", Sharing.show_console_link),
                two_press_button(
                    "New game master's key",
                    Sharing.new_gm_key,
                    data_once=True,
                    warning="Older console links will stop working. Press again to go ahead.",
                ),
                link("Printable cards", js(f"'/cards/' + {CONSOLE.head.code}"), "button", target="_blank"),
                two_press_button(
                    "Revoke printed cards",
                    Sharing.revoke("invitation"),
                    warning="Every printed card will stop working. Press again to go ahead.",
                ),
                two_press_button(
                    "Release all seats",
                    Sharing.revoke("seat"),
                    "risky",
                    warning="Every phone will lose its seat. Press again to go ahead.",
                ),
            ),
            _handover(),
            when(share.seats, el.h3("Seats"), el.ul(each(share.seats, _seat), class_name="list")),
        ),
    )
