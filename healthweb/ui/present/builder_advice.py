"""What the builder says of a sound game: where hits land, and levels that could never be seen."""

from healthweb.data_games.definition import Definition, Level, Track
from healthweb.engine.words import listed, quoted
from healthweb.ui.models.builder import Block, Caution, GameForm
from healthweb.ui.present.builder_parts import Items, Part, sets


def advise(form: GameForm, asked: Part, tracks: Items, game: Definition) -> None:
    for number, (key, track, section) in enumerate(zip(tracks.keys, game.tracks, form.sections[1:], strict=True)):
        section.note = _how_it_is_reached(game, track)
        levels = Items(asked, f"tracks.{key}.levels", "level", len(track.levels))
        for place in range(len(track.levels)):
            _, block = asked.places["tracks", number, "levels", place]
            if isinstance(block, Block) and (caution := _out_of_order(track, place, levels)):
                block.caution = caution
                form.cautions.append(caution)


def _how_it_is_reached(game: Definition, track: Track) -> str:
    if len(game.tracks) == 1 or not track.harm:
        return ""
    if track is game.tracks[0]:
        return "A hit lands here, unless it is aimed at another track."
    is_led_to = any(track.name in (other.overflow, other.when_full and other.when_full.harms) for other in game.tracks)
    return "" if is_led_to else "No other track's harm goes here, so a hit must be aimed at it."


def _out_of_order(track: Track, place: int, levels: Items) -> Caution | None:
    """The last level reached is the one that applies, so a light one at the end of the list hides the grave ones."""
    level, keys = track.levels[place], levels.keys
    name, size = quoted(level.name), track.size or 0
    rivals = [earlier for earlier in range(place) if _can_hide(track, level, track.levels[earlier])]
    hidden = [earlier for earlier in rivals if level.threshold(size) < track.levels[earlier].threshold(size)]
    if not hidden:
        tied = next((track.levels[earlier] for earlier in rivals if track.levels[earlier].at == level.at), None)
        if tied is None or tied.ask:  # its question is still put
            return None
        return Caution(
            f"Nobody would ever be {quoted(tied.name)}, since {name} is reached at the same harm.",
            sets(f"Change when {name} is reached", {}, focus=levels.place_of(keys[place])),
        )
    names = [quoted(track.levels[earlier].name) for earlier in hidden]
    order = [*keys[: hidden[0]], keys[place], *keys[hidden[0] : place], *keys[place + 1 :]]
    return Caution(
        f"Nobody would ever be {listed(names, 'or')}, since {name} is reached sooner and comes later in the list.",
        sets(f"Move {name} above {names[0]}", levels.listing(order), focus=levels.place_of(keys[place])),
    )


def _can_hide(track: Track, later: Level, earlier: Level) -> bool:
    counts_as_much = (track.place_of(later.of) or 0) <= (track.place_of(earlier.of) or 0)
    return counts_as_much and not (later.exactly or earlier.exactly)
