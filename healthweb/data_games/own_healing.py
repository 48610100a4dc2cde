"""What a table may have its players ask for, since it removes their own wounds for nothing."""

from collections.abc import Mapping
from typing import Any

from healthweb.data_games.actions import Damage, Tick
from healthweb.engine.action import Action


def heals_for_nothing(action: type[Action], fields: Mapping[str, Any]) -> bool:
    """Plain healing, in any game, or marking a clock that heals as it fills."""
    if not issubclass(action, Damage | Tick):
        return action.about.is_plain_healing
    track = action.game.track(fields.get("track")) or action.game.tracks[0]
    return bool(not track.harm and track.when_full and track.when_full.heals)
