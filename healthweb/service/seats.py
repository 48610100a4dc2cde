"""Who holds which character. Seats and keys are outside undo and redo."""

from typing import Any

from healthweb.campaign.access import TABLE
from healthweb.campaign.dispatch import work
from healthweb.campaign.roster import AddCharacter, add_own_character
from healthweb.campaign.state import Character
from healthweb.engine.errors import Forbidden, Invalid, NotFound, SeatTaken
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef, Frozen, Name
from healthweb.service.keys import digest, new_key
from healthweb.service.sitting import DICE, Sitting
from healthweb.store.saved import Key, Role, Saved


class Claim(Frozen):
    """A character to claim or, where the campaign allows it, one to make."""

    character: CharacterRef | None = ask("The character", None)
    name: Name | None = ask("Name", None)
    sheet: dict[str, Any] | None = ask("Sheet", None)


def is_players(character: Character) -> bool:
    return not (character.npc or character.removed) and character.visibility != "hidden"


def free_seats(saved: Saved) -> list[str]:
    taken = set(saved.holders("seat").values())
    return [one.id for one in saved.campaign.characters.values() if is_players(one) and one.id not in taken]


def claim(sitting: Sitting, body: Any) -> dict[str, str]:
    viewer, wanted = sitting.viewer, parse(Claim, body)
    if wanted.name is not None and wanted.character is None:
        return _create(sitting, AddCharacter(name=wanted.name, sheet=wanted.sheet))
    if wanted.character is None or wanted.name is not None or wanted.sheet is not None:
        raise Invalid("Give either a character to claim, or the name and sheet of a new one.", "character")
    character = viewer.find(sitting.campaign, wanted.character)
    if not viewer.is_gm:
        _check_open(sitting, character)
        if character.id in sitting.saved.holders("seat").values():
            raise SeatTaken(f"Someone already plays {character.name}. The game master can reissue the seat.")
    return _seat(sitting, character.id)


def _check_open(sitting: Sitting, character: Character) -> None:
    if sitting.campaign.settings.joining == "closed":
        raise Forbidden("The game master has closed this campaign to new players.")
    if character.npc:
        raise Forbidden(f"{character.name} is not a player's character.")


def _create(sitting: Sitting, add: AddCharacter) -> dict[str, str]:
    if sitting.campaign.settings.joining != "create" and not sitting.viewer.is_gm:
        raise Forbidden("The game master has not let players make their own characters.")
    step = work(sitting.campaign, TABLE, add.action, lambda draft: add_own_character(draft, add), DICE)
    key, character = new_key(), step.result["characters"][0]
    sitting.commit(step, keys={digest(key): Key("seat", character)})
    return {"seat_key": key, "character": character}


def _revoking(saved: Saved, *roles: Role, character: str | None = None) -> dict[str, Key | None]:
    return {one: None for one, key in saved.keys.items() if key.role in roles and character in (None, key.character)}


def _seat(sitting: Sitting, character: str) -> dict[str, str]:
    key = new_key()
    sitting.commit(keys=_revoking(sitting.saved, "seat", character=character) | {digest(key): Key("seat", character)})
    return {"seat_key": key, "character": character}


def request_seat(sitting: Sitting, named: str) -> str:
    """For a phone that lost its key: a new one, which opens nothing until the game master approves it."""
    character, key = sitting.viewer.find(sitting.campaign, named), new_key()
    if character.id not in sitting.saved.holders("seat").values() or character.npc:
        _check_open(sitting, character)
    asked = {digest(key): Key("request", character.id)}
    sitting.commit(keys=_revoking(sitting.saved, "request", character=character.id) | asked)
    return key


def give_up(sitting: Sitting) -> None:
    """The caller's own seat, or their request for one."""
    if (key := sitting.saved.keys.get(sitting.key_digest)) and key.role in ("seat", "request"):
        sitting.commit(keys={sitting.key_digest: None})


def request_number(key_digest: str) -> str:
    """Shown on the phone and on the console, so that the game master can tell who is asking."""
    return f"{int(key_digest[:8], 16) % 10_000:04}"


def answer_request(sitting: Sitting, character: str, number: str, approve: bool) -> None:
    sitting.viewer.require_gm("answer a request for a seat")
    asking = sitting.saved.holders("request")
    found = next((one for one in asking if asking[one] == character and request_number(one) == number), None)
    if found is None:
        raise NotFound("That request is no longer open.")
    seated = _revoking(sitting.saved, "seat", character=character) | {found: Key("seat", character)}
    sitting.commit(keys=seated if approve else {found: None})


def invite(sitting: Sitting) -> dict[str, str]:
    """A new invitation for each player's character, by id. Seats, and invitations printed before, stand."""
    sitting.viewer.require_gm("print invitations")
    invitations = {one.id: new_key() for one in sitting.campaign.present if not one.npc}
    sitting.commit(keys={digest(key): Key("invitation", character) for character, key in invitations.items()})
    return invitations


def accept_invitation(sitting: Sitting) -> dict[str, str] | None:
    """If the caller's key is an invitation, move its seat to the caller."""
    key = sitting.saved.keys.get(sitting.key_digest)
    if key and key.role == "invitation" and key.character and not sitting.campaign.characters[key.character].removed:
        return _seat(sitting, key.character)
    return None


def revoke(sitting: Sitting, *roles: Role) -> None:
    sitting.viewer.require_gm("revoke keys")
    sitting.commit(keys=_revoking(sitting.saved, *roles))


def add_gm_key(sitting: Sitting) -> str:
    sitting.viewer.require_gm("make a game master's key")
    key = new_key()
    sitting.commit(keys={digest(key): Key("gm")})
    return key


def revoke_other_gm_keys(sitting: Sitting) -> None:
    sitting.viewer.require_gm("revoke keys")
    sitting.commit(keys={one: None for one in sitting.saved.holders("gm") if one != sitting.key_digest})


def replace_gm_key(sitting: Sitting) -> str:
    """For someone at the server's own terminal, who needs no key."""
    key = new_key()
    sitting.commit(keys=_revoking(sitting.saved, "gm") | {digest(key): Key("gm")})
    return key
