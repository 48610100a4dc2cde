"""Named staff, each with a key of their own. Like seats, they are outside undo and redo."""

from typing import Any

from healthweb.engine.errors import NameTaken, NotFound, Refused
from healthweb.engine.fields import ask
from healthweb.engine.parsing import parse
from healthweb.engine.values import Frozen, Name
from healthweb.engine.words import folded, quoted
from healthweb.service.keys import digest, new_key, staff_id
from healthweb.service.unit_of_work import UnitOfWork
from healthweb.store.saved import Key, Saved

MOST_STAFF = 50


class NewStaff(Frozen):
    name: Name = ask("Their name")


def members(saved: Saved) -> dict[str, str]:
    """Names by id, in alphabetical order."""
    named = [(staff_id(key_digest), key.name or "") for key_digest, key in saved.keys.items() if key.role == "staff"]
    return dict(sorted(named, key=lambda member: folded(member[1])))


def add(unit: UnitOfWork, body: Any) -> dict[str, str]:
    unit.viewer.require_owner("add staff")
    name, names = parse(NewStaff, body).name, members(unit.saved).values()
    if folded(name) in map(folded, names):
        raise NameTaken(f"One of the staff is already called {quoted(name)}.", "name")
    if len(names) >= MOST_STAFF:
        raise Refused(f"A campaign can have {MOST_STAFF} staff at most.")
    key = new_key()
    unit.commit(keys={digest(key): Key("staff", name=name)})
    return {"id": staff_id(digest(key)), "staff_key": key}


def remove(unit: UnitOfWork, member: str) -> None:
    unit.viewer.require_owner("end a staff key")
    found = [key_digest for key_digest in unit.saved.holders("staff") if staff_id(key_digest) == member]
    if not found:
        raise NotFound("That is not one of the staff.")
    unit.commit(keys=dict.fromkeys(found))
