"""The part of the one filter that says which requests and challenges a viewer may know of, and answer."""

from collections.abc import Iterable
from typing import Any, TypeVar

from healthweb.campaign.access import Viewer
from healthweb.campaign.pending import Challenge, Pending, Request
from healthweb.campaign.state import Campaign
from healthweb.engine.lines import with_names

P = TypeVar("P", Request, Challenge)


def may_see(campaign: Campaign, viewer: Viewer, waiting: Pending) -> bool:
    """It is for staff, and for its own parties while they know of each other."""
    parties = [campaign.characters[key] for key in waiting.parties]
    if any(character.removed for character in parties):
        return False
    return viewer.is_gm or (viewer.character in waiting.parties and all(map(viewer.knows_of, parties)))


def seen(campaign: Campaign, viewer: Viewer, kind: type[P], among: Iterable[Pending] | None = None) -> list[P]:
    every = campaign.pending.values() if among is None else among
    return [waiting for waiting in every if isinstance(waiting, kind) and may_see(campaign, viewer, waiting)]


def needs_staff(campaign: Campaign, request: Request) -> bool:
    """Whether its target's own player may not answer it."""
    if request.character in (None, request.asker):
        return True
    about = campaign.characters[request.character].rules.action[request.command["action"]].about
    return about.gm_only or about.judged


def may_answer(campaign: Campaign, viewer: Viewer, request: Request) -> bool:
    return viewer.is_gm or (viewer.character == request.character and not needs_staff(campaign, request))


def request_view(campaign: Campaign, viewer: Viewer, request: Request) -> dict[str, Any]:
    summary = with_names(request.summary, lambda key: viewer.name_of(campaign.characters[key]))
    return {"id": request.id, "from": request.asker, "character": request.character, "summary": summary}


def challenge_view(challenge: Challenge) -> dict[str, Any]:
    return {
        "id": challenge.id,
        "challenger": challenge.challenger.character,
        "opponent": challenge.defender.character,
        "category": challenge.category,
        "stakes": challenge.stakes,
        "state": challenge.state,
        "winner": challenge.winner,
    }
