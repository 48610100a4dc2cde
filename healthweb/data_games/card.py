"""The card of a game that is data: a gauge for each track."""

from healthweb.data_games.definition import Definition, Track
from healthweb.engine.card import Chip, Face, Facts, Gauge, Tone
from healthweb.engine.direction import isolated
from healthweb.engine.gauges import bar, boxes
from healthweb.engine.words import listed, signed

SHAPES = {1: "X", 2: "/X", 3: "/X*", 4: "/X*#"}
"""The marks that pages can draw, for a track with so many kinds."""
TONES: dict[str, Tone] = {"down": "danger", "dead": "dead"}


def face(game: Definition, facts: Facts) -> Face:
    status = facts["status"]
    shown = [track for track in game.tracks if track.start == "full"]
    return Face(
        level=facts["level"],
        aside=signed(facts["penalty"]) if facts["penalty"] and status != "dead" else "",
        gauges=[_gauge(game, track, facts) for track in shown],
        chips=[] if status == "dead" else _chips(game, facts),
        tone=TONES.get(status, ""),
        moment={"down": "goes down", "dead": "dies"}.get(status, ""),
    )


def _is_buffer(game: Definition, track: Track) -> bool:
    """Temporary points in front of a pool are drawn on its bar. Any others are a chip."""
    onward = game.track(track.overflow)
    return track.start == "empty" and onward is not None and (onward.type, onward.start) == ("pool", "full")


def _gauge(game: Definition, track: Track, facts: Facts) -> Gauge:
    fact, size = facts[track.name], facts["sizes"][track.name]
    label = track.label if len(game.tracks) > 1 else ""
    if track.type == "pool":
        buffers = [other for other in game.tracks if _is_buffer(game, other) and other.overflow == track.name]
        extra, extra_label = sum(facts[other.name] for other in buffers), listed(other.label for other in buffers)
        colour = "health" if track.is_harm else "vitality"
        return bar(track.label, fact, size, colour, extra=extra, extra_label=extra_label)
    if track.type == "slots":
        rows = ["X" * min(len(held), row.slots) for row, held in zip(track.rows, fact, strict=True)]
        marks = "".join(held.ljust(row.slots, ".") for row, held in zip(track.rows, rows, strict=True))
        spoken = f"{track.label}: {sum(map(len, fact))} in {size} slots"
        return boxes(marks, label=label, spoken=spoken, bands=[row.slots for row in track.rows])
    symbols = "".join(mark.symbol for mark in track.kinds)
    drawn = symbols if set(symbols) <= set(SHAPES[4]) else SHAPES[len(symbols)]
    kinds = [f"{fact.count(mark.symbol)} {mark.name}" for mark in track.marks if mark.symbol in fact]
    spoken = f"{track.label}: {listed(kinds) or size - fact.count('.')} in {size} boxes"
    return boxes(fact.translate(str.maketrans(symbols, drawn)), label=label, spoken=spoken)


def _chips(game: Definition, facts: Facts) -> list[Chip]:
    chips = []
    if facts.get("dies_at"):
        chips.append(Chip("Dies in", facts["dies_at"], danger=True))
    if facts["worsening"]:
        chips.append(Chip("Worsens in" if facts["worsens_at"] else "Worsening", facts["worsens_at"], danger=True))
    if facts.get("question"):
        chips.append(Chip("Owes an answer", danger=True))
    for track in game.tracks:
        if track.start == "empty" and facts[track.name] and not _is_buffer(game, track):
            chips.append(Chip(f"{isolated(track.label)} {facts[track.name]}"))
        elif track.rows:
            chips += _injuries(track, facts)
    return chips


def _injuries(track: Track, facts: Facts) -> list[Chip]:
    """Worst first."""
    chips, treated = [], list(facts.get("treated", ()))
    for row, held in reversed(list(zip(track.rows, facts[track.name], strict=True))):
        for name in held:
            injury = {"track": track.name, "row": row.name, "name": name}
            if is_treated := injury in treated:
                treated.remove(injury)
            chips.append(Chip(f"{isolated(name)} ({isolated(row.name)}{', treated' if is_treated else ''})"))
    return chips
