"""The chronicle on a phone. It is a page of its own, so that a seat does not load it."""

import reflex as rx

from healthweb.ui.components.base import el, link
from healthweb.ui.components.chronicle import chronicle_page
from healthweb.ui.components.reading import STORY
from healthweb.ui.components.shell import campaign_page, clock


def story() -> rx.Component:
    top = el.header(
        link("Back", "/play/" + STORY.head.code, "button"),
        el.h1(STORY.head.name, dir="auto"),
        clock(),
        class_name="story-top",
    )
    return campaign_page("storied", ("reading", rx.fragment(top, chronicle_page())))
