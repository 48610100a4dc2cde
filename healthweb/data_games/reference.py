"""A definition in sentences, as Markdown, for its page of rules. All that a person wrote in it stays plain text."""

import re

from healthweb.data_games.definition import Definition, Level, Recovery, Stage, Track
from healthweb.data_games.telling import OCCASIONS, when_cleared
from healthweb.engine.direction import isolated
from healthweb.engine.time import duration
from healthweb.engine.words import count, listed, signed

OVERFLOWS = {
    "dead": "kills",
    "down": "puts the character out until the scene ends",
    "ask": "is a question for the game master",
    None: "is dropped",
}
HEALING = {
    "pool": "Healing a pool restores its points.",
    "boxes": "Healing boxes removes their marks, lightest first.",
    "slots": "Healing injuries moves them all down a row for each point, or removes one by its name.",
}


def plain(text: str) -> str:
    return isolated(re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0], text))


def markdown(game: Definition) -> str:
    notes = [plain(" ".join(paragraph.split())) for paragraph in game.notes.split("\n\n") if paragraph.strip()]
    levels = [line for track in game.tracks for line in _levels(track)]
    time = [line for track in game.tracks for line in _time(track)]
    parts = [
        *notes,
        "## Harm",
        f"A hit goes to {plain(game.tracks[0].label)}, unless you choose another track. Points land one at a time.",
        *(_track(game, track) for track in game.tracks),
        "## Levels",
        "\n".join(levels) or "This game has none: a character is Unhurt, Hurt or Dead.",
        "## Healing",
        " ".join(dict.fromkeys(HEALING[track.type] for track in game.tracks)),
        "## Time",
        "\n".join(time) or "Nothing heals or worsens by itself.",
        f"A span is counted afresh from any new harm to its track. A round is {count(game.round_seconds, 'second')}.",
    ]
    return "\n\n".join(parts) + "\n"


def _label(game: Definition, name: str | None) -> str:
    return plain(track.label) if (track := game.track(name)) else ""


def _track(game: Definition, track: Track) -> str:
    if track.type == "pool":
        shape = (
            f"is a pool of {count(track.size or 0, 'point')}{', and starts empty' if track.start == 'empty' else ''}."
        )
    elif track.type == "boxes":
        marks = f", marked {listed((plain(mark.name) for mark in track.marks), 'or')}, lightest first"
        shape = f"has {count(track.size or 0, 'box', 'boxes')}{marks if len(track.marks) > 1 else ''}."
    else:
        rows = listed(f"{row.slots} {plain(row.name)}" for row in track.rows)
        shape = f"holds named injuries: {rows}. A full row passes an injury up."
    said = [f"**{plain(track.label)}** {shape}"]
    said += [
        f"{plain(row.name)} can be taken in place of {count(row.absorbs, 'point')} of a hit."
        for row in track.rows
        if row.absorbs
    ]
    if not track.harm:
        said.append("It does not count as being hurt.")
    if track.armored:
        said.append("Armour comes off a hit that is aimed at it.")
    if track.upgrades:
        said.append("When it is full, a point turns one of its lightest marks into a worse one.")
    if full := track.when_full:
        does = [
            f"{verb} {_label(game, name)} by {full.amount}"
            for verb, name in (("harms", full.harms), ("heals", full.heals))
            if name
        ]
        said.append(
            f"When it fills, it {listed(['empties', *does, *(['carries the rest over'] if full.carries else [])])}."
        )
        said += [f"The game master is asked: {plain(full.ask)}"] if full.ask else []
    else:
        onward = _label(game, track.overflow)
        said.append(f"What it cannot take {f'goes on to {onward}' if onward else OVERFLOWS[track.overflow]}.")
    if track.cleared_by:
        said.append(f"New harm to {_label(game, track.cleared_by)} clears it.")
    if question := track.on_overflow:
        said.append(f"Each overflow asks: {plain(question.ask)}")
        for answer in question.answers:
            results = [answer.status] if answer.status else [] if answer.dies_in else ["no further harm"]
            results += [f"dead in {duration(answer.dies_in.seconds)} unless stabilised"] if answer.dies_in else []
            said.append(f"“{plain(answer.name)}” means {', then '.join(results)}.")
    return " ".join(said)


def _levels(track: Track) -> list[str]:
    return [
        f"- **{plain(stage.name)}**: {_reached(track, stage)}.{_gives(stage)}" for stage in track.rows or track.levels
    ]


def _reached(track: Track, stage: Stage) -> str:
    if not isinstance(stage, Level):
        return f"an injury in that row of {plain(track.label)}"
    amount = {"half": "half", "full": "all"}.get(str(stage.at), str(stage.at))
    state = "lost" if track.type == "pool" else f"marked {plain(stage.of)} or worse" if stage.of else "marked"
    exactly = ", by a hit that stops just there" if stage.exactly else ""
    return f"{amount} of {plain(track.label)} {state}{exactly}"


def _gives(stage: Stage) -> str:
    gives = [
        stage.penalty and f"Penalty {signed(stage.penalty)}.",
        stage.effect and f"{plain(stage.effect.rstrip('.'))}.",
        stage.status and f"The character is {stage.status}.",
        stage.ask and f"The game master is asked: {plain(stage.ask)}",
    ]
    return "".join(f" {sentence}" for sentence in gives if sentence)


def _recovery(track: Track, line: Recovery) -> str:
    when = f"every {duration(line.every.seconds)}" if line.every else OCCASIONS[line.on or "scene"]
    amount = f"{line.amount} {plain(line.mark)}" if line.mark else "fully" if line.amount == "all" else line.amount
    return f"- {plain(track.label)} heals {amount} {when}."


def _time(track: Track) -> list[str]:
    lines = [_recovery(track, line) for line in track.recovery]
    for row in track.rows:
        if row.clears:
            lines.append(f"- Once it is treated, an injury in {plain(row.name)} clears {when_cleared(row.clears)}.")
    if worsening := track.worsening:
        span = duration(worsening.every.seconds)
        lines.append(
            f"- From {plain(worsening.start)}, {plain(track.label)} takes a point every {span}, "
            "and does not heal by the clock, until the character is stabilised."
        )
    return lines
