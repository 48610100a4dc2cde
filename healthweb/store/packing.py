"""The log and receipts are stored as compressed JSON. Its checksum also shows when one has been damaged."""

import zlib
from dataclasses import dataclass

from healthweb.campaign.log import Change, Entry

# Most entries are too short to compress unaided. Only these very bytes can read what is stored: never edit them.
_COMMON_TEXT = (
    b'{"revision": 1, "entry": 1, "explanation": ["", ""], "result": {"results": [{"character": ""}]}}'
    b'"prompts":{"settings":[["encounter.waiting",["encounter.turn","encounter.taken","elapsed":"caught_up":{'
    b'["sheet.conditions",[],[{"name":"","until":null}],0],["sheet.healing.since",["removed",true,false,null]'
    b'{"characters":{"":[["sheet.blood",0,0,null],["sheet.lethal",null,null]]},"harm":{"":[[0,0.0,"Unhurt"]]}}'
    b'"used":["encounter","house_rules"],"timed":true}"audience":"all","audience":"owner","audience":"vague",'
    b'{"id":1,"action":"damage","by":"gm","at":0,"lines":[{"text":"\\u0002\\u0003 is now hurt. takes 1 lethal and '
    b'is Blood, and has .","audience":"table","subject":"","rule":"masquerade-"},{"text":"\\u0002"}],"changed":[""]}'
)


def pack(text: str) -> bytes:
    # For a short text, setting up zlib's usual tables would take longer than the work itself.
    packer = zlib.compressobj(memLevel=3 if len(text) < 2000 else zlib.DEF_MEM_LEVEL, zdict=_COMMON_TEXT)
    return packer.compress(text.encode()) + packer.flush()


def unpack(packed: bytes) -> str:
    """Raises `zlib.error` if it is damaged."""
    unpacker = zlib.decompressobj(zdict=_COMMON_TEXT)
    text = unpacker.decompress(packed)
    if not unpacker.eof:
        raise zlib.error("cut short")
    return text.decode()


@dataclass(frozen=True, slots=True)
class PackedEntry:
    """An entry as its rows hold it."""

    id: int
    author: str
    idle: bool
    undone: bool
    data: bytes
    change: bytes
    subjects: tuple[str, ...]


def pack_entry(entry: Entry, change: Change) -> PackedEntry:
    data = pack(entry.model_dump_json(exclude={"undone"}, exclude_defaults=True))
    edits = pack(change.model_dump_json(exclude_defaults=True))
    return PackedEntry(entry.id, entry.by, entry.idle, entry.undone, data, edits, tuple(entry.subjects))
