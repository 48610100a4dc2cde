"""Keeps right-to-left text, and Unicode's direction controls, from reordering the sentence around them (UAX #9).

Text with neither comes back unchanged. This is for sentences only: data keeps exactly what was typed.
"""

import re

FIRST_STRONG_ISOLATE, POP_ISOLATE = "\u2068", "\u2069"

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_CONTROLS = "\u200e\u200f\u202a-\u202e\u2066-\u2069"
_EITHER = f"[{_RIGHT_TO_LEFT}{_CONTROLS}]"
_DIRECTIONAL = re.compile(_EITHER)
_ISOLATE_CONTROL = re.compile("[\u2066-\u2069]")
_QUOTATION = "(?<=“)[^“”]*(?=”)"
# It crosses a space, a hyphen or a number only to reach more of its kind, and never a comma, which parts a list.
_PHRASE = rf"{_EITHER}(?:{_EITHER}|[\w\u0300-\u036f\u200c\u200d]|[-'’\"./ 0-9]{{1,12}}(?={_EITHER}))*"
_USERS_TEXT = re.compile(f"{_QUOTATION}|{_PHRASE}")


def isolated(text: str) -> str:
    """One whole piece of a user's text, such as a name, ready to be set in a sentence."""
    if text.isascii() or not _DIRECTIONAL.search(text):
        return text
    # Left unpaired, a control of the user's own would end our isolate early, or take its end for itself.
    paired = {place for pair in _isolates(text) for place in pair}
    balanced = _ISOLATE_CONTROL.sub(lambda control: control[0] if control.start() in paired else "", text)
    return f"{FIRST_STRONG_ISOLATE}{balanced}{POP_ISOLATE}"


def isolated_within(sentence: str) -> str:
    """A finished sentence, with each quotation or phrase that needs it isolated. What is isolated already is kept.

    Our own words are all left-to-right, so whatever is not came from a user. Where it ends has to be inferred: a
    number after a right-to-left name is taken to be ours, and an override reaches only to the end of its word.
    """
    if sentence.isascii() or not _DIRECTIONAL.search(sentence):
        return sentence
    masked = list(sentence)
    for start, end in _isolates(sentence):
        masked[start : end + 1] = "\ufffc" * (end + 1 - start)
    parts, done = [], 0
    for found in _USERS_TEXT.finditer("".join(masked)):
        if _DIRECTIONAL.search(found[0]):
            parts += [sentence[done : found.start()], isolated(sentence[found.start() : found.end()])]
            done = found.end()
    return "".join(parts) + sentence[done:]


def _isolates(text: str) -> list[tuple[int, int]]:
    """Where each isolate that is both opened and closed has its two controls."""
    opened, pairs = [], []
    for control in _ISOLATE_CONTROL.finditer(text):
        if control[0] != POP_ISOLATE:
            opened.append(control.start())
        elif opened:
            pairs.append((opened.pop(), control.start()))
    return pairs
