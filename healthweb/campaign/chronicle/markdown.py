"""A recap as Markdown, for a group's chat. Nothing that a user wrote can become formatting, a link or a mention."""

import re
from collections.abc import Iterable

from healthweb.campaign.chronicle.recap import Recap, Told

_PUNCTUATION = re.compile(r"[\\`*_~|\[\]()<>{}#&!=^]")
# Chats act on these whether or not they are escaped: @everyone, #channel, :emoji:, /command, example.com, https://.
_LIVE = re.compile(r"[@#]|:(?=[^\W\d]|/|\S+:)|/(?=\w)|[.。](?=[^\W\d_])|(?<=\d)\.(?=\d+\.\d)")
ZERO_WIDTH_SPACE = "\u200b"


def inert(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", _LIVE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", text))


def markdown(recap: Recap) -> str:
    blocks = [f"## {inert(recap.heading)}", inert(recap.days)]
    blocks += [_list(section.heading, section.told) for section in recap.sections]
    if recap.routine or not recap.sections:
        blocks.append(inert(recap.routine) or "Nothing has happened yet.")
    if recap.standing:
        blocks.append(_list("How everyone stands now", recap.standing))
    return "\n\n".join(blocks) + "\n"


def _list(heading: str, sentences: Iterable[Told]) -> str:
    items = (f"- **{inert(told.who)}**{inert(told.rest)}" if told.who else f"- {told.rest}" for told in sentences)
    return "\n".join([f"### {heading}", *items])
