"""Who holds which character. Seats and keys are outside undo and redo."""

from typing import Any

from healthweb.campaign.access import TABLE
from healthweb.campaign.commands.roster import AddCharacter, add_own_character
from healthweb.campaign.dispatch import work
from healthweb.campaign.state import Character
from healthweb.engine.errors import Forbidden, Invalid, NotFound, SeatTaken
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import CharacterRef, Frozen, Name
from healthweb.service.keys import digest, new_key
from healthweb.service.unit_of_work import DICE, UnitOfWork
from healthweb.store.saved import HOLDING, Key, Role, Saved


class Claim(Frozen):
    """A character to claim or, where the campaign allows it, one to make."""

    character: CharacterRef | None = ask("The character", None)
    name: Name | None = ask("Name", None)
    sheet: dict[str, Any] | None = ask("Sheet", None)


def is_players(character: Character) -> bool:
    return not (character.npc or character.removed) and TABLE.knows_of(character)


def taken_seats(saved: Saved) -> set[str | None]:
    return set(saved.holders(*HOLDING).values())


def free_seats(saved: Saved) -> list[str]:
    taken = taken_seats(saved)
    characters = saved.campaign.characters.values()
    return [character.id for character in characters if is_players(character) and character.id not in taken]


def claim(unit: UnitOfWork, body: Any) -> dict[str, str]:
    viewer, wanted = unit.viewer, parse(Claim, body)
    if wanted.name is not None and wanted.character is None:
        return _create_and_seat(unit, AddCharacter(name=wanted.name, sheet=wanted.sheet))
    if wanted.character is None or wanted.name is not None or wanted.sheet is not None:
        raise Invalid("Give either a character to claim, or the name and sheet of a new one.", "character")
    character = viewer.find(unit.campaign, wanted.character)
    if not viewer.is_gm:
        _check_claimable(unit, character)
        if character.id in taken_seats(unit.saved):
            raise SeatTaken(f"Someone already plays {character.public_name}. The game master can reissue the seat.")
    return _issue_seat(unit, character.id)


def _check_claimable(unit: UnitOfWork, character: Character) -> None:
    if unit.campaign.settings.joining == "closed":
        raise Forbidden("The game master has closed this campaign to new players.")
    if character.npc:
        raise Forbidden(f"{character.public_name} is not a player's character.")


def _create_and_seat(unit: UnitOfWork, add: AddCharacter) -> dict[str, str]:
    if unit.campaign.settings.joining != "create" and not unit.viewer.is_gm:
        raise Forbidden("The game master has not let players make their own characters.")
    step = work(unit.campaign, TABLE, add.action, lambda draft: add_own_character(draft, add), DICE)
    key, character = new_key(), step.result["characters"][0]
    unit.commit(step, keys={digest(key): Key("seat", character)})
    return {"seat_key": key, "character": character}


def _revocations(saved: Saved, *roles: Role, character: str | None = None) -> dict[str, Key | None]:
    """The changes of keys that revoke those of some roles: all of them, or one character's."""
    return {
        key_digest: None
        for key_digest, key in saved.keys.items()
        if key.role in roles and character in (None, key.character)
    }


def _issue_seat(unit: UnitOfWork, character: str) -> dict[str, str]:
    key = new_key()
    unit.commit(keys=_revocations(unit.saved, *HOLDING, character=character) | {digest(key): Key("seat", character)})
    return {"seat_key": key, "character": character}


def issue_link(unit: UnitOfWork, named: str) -> str:
    """A key that seats the first phone to open it. Whoever had the seat loses it now."""
    unit.viewer.require_gm("hand over a seat")
    character, key = unit.viewer.find(unit.campaign, named).id, new_key()
    unit.commit(keys=_revocations(unit.saved, *HOLDING, character=character) | {digest(key): Key("link", character)})
    return key


def take_or_request(unit: UnitOfWork, named: str) -> str:
    """A free seat's key, or a request for a taken one, which reaches the game master even when joining is closed."""
    if unit.viewer.find(unit.campaign, named).id in taken_seats(unit.saved):
        return request_seat(unit, named)
    return claim(unit, {"character": named})["seat_key"]


def take_freed(unit: UnitOfWork) -> None:
    """The caller's request becomes the seat, if anyone at the table could now claim it."""
    key = unit.saved.keys.get(unit.key_digest)
    if not (key and key.role == "request" and key.character and key.character in free_seats(unit.saved)):
        raise SeatTaken("That seat is not free. The game master can still let you in.")
    _check_claimable(unit, unit.campaign.characters[key.character])
    unit.commit(keys={unit.key_digest: Key("seat", key.character)})


def request_seat(unit: UnitOfWork, named: str) -> str:
    """For a phone that lost its key: a new one, which opens nothing until the game master approves it."""
    character, key = unit.viewer.find(unit.campaign, named), new_key()
    if character.id not in taken_seats(unit.saved) or character.npc:
        _check_claimable(unit, character)
    asked = {digest(key): Key("request", character.id)}
    unit.commit(keys=_revocations(unit.saved, "request", character=character.id) | asked)
    return key


def give_up(unit: UnitOfWork) -> None:
    """Revoke the caller's own seat, or their request for one."""
    if (key := unit.saved.keys.get(unit.key_digest)) and key.role in ("seat", "request"):
        unit.commit(keys={unit.key_digest: None})


def request_number(key_digest: str) -> str:
    """Shown on the phone and on the console, so that the game master can tell who is asking."""
    return f"{int(key_digest[:8], 16) % 10_000:04}"


def answer_request(unit: UnitOfWork, character: str, number: str, approve: bool) -> None:
    unit.viewer.require_gm("answer a request for a seat")
    requests = [key_digest for key_digest, wanted in unit.saved.holders("request").items() if wanted == character]
    found = next((key_digest for key_digest in requests if request_number(key_digest) == number), None)
    if found is None:
        raise NotFound("That request is no longer open.")
    seated = _revocations(unit.saved, *HOLDING, character=character) | {found: Key("seat", character)}
    unit.commit(keys=seated if approve else {found: None})


def invite(unit: UnitOfWork) -> dict[str, str]:
    """A new invitation for each player's character, by id. Seats and earlier invitations stay valid."""
    unit.viewer.require_gm("print invitations")
    invitations = {character.id: new_key() for character in unit.campaign.present if not character.npc}
    unit.commit(keys={digest(key): Key("invitation", character) for character, key in invitations.items()})
    return invitations


def accept_invitation(unit: UnitOfWork) -> dict[str, str] | None:
    """If the caller's key is an invitation or a link, move its seat to the caller. That ends a link."""
    key = unit.saved.keys.get(unit.key_digest)
    if not (key and key.role in ("invitation", "link") and key.character):
        return None
    return None if unit.campaign.characters[key.character].removed else _issue_seat(unit, key.character)


def revoke(unit: UnitOfWork, *roles: Role) -> None:
    unit.viewer.require_owner("revoke keys")
    unit.commit(keys=_revocations(unit.saved, *roles))


def release_all(unit: UnitOfWork) -> None:
    revoke(unit, *HOLDING)
