"""What the terminal shows once the server is ready."""

import codecs
import sys

import click
import segno
from rich.console import Console
from rich.text import Text

from healthweb import network
from healthweb.settings import Settings
from healthweb.store import backups
from healthweb.store.database import sqlite_file
from healthweb.store.survey import Survey

QUIET_ZONE = 2
BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def show(settings: Settings, path: str, found: Survey | None = None) -> None:
    """Say where the server is. `path` is the page to open on this machine."""
    damage = _damage(settings, found)
    lines = ["", "Healthweb is running, but its database is damaged." if damage else "Healthweb is ready.", ""]
    if network.reachable_by_others(settings):
        best, *others = network.origins(settings)
        lines += [
            *qr_code(best, sys.stdout.encoding),
            "",
            f"  {'Phones:' if settings.public_url else 'Phones on this network:':<24}{best}",
        ]
        lines += [f"  or, failing that:       {other}" for other in others]
    elif settings.host in network.EVERY_INTERFACE:
        lines.append("  Phones cannot join yet: this computer is on no network. Connect it, then open Share.")
    else:
        lines.append("  Phones cannot join: the server is listening on this computer only.")
    place = sqlite_file(settings) or "PostgreSQL"
    label = "On this computer:" if path == "/" else "The console:"
    lines += [f"  {label:<24}{network.local_origin(settings)}{path}", f"  {'Saved in:':<24}{place}"]
    lines += [*damage, "", "Press Ctrl-C to stop."]
    # Rich colours Windows' classic console through its own calls, since that would print ANSI codes as they are.
    Console(soft_wrap=True).print(Text.from_ansi("\n".join(lines)))


def _damage(settings: Settings, found: Survey | None) -> list[str]:
    file = sqlite_file(settings)
    if file is None or found is None or found.sound:
        return []
    if found.codes is None:
        return ["", f"The list of campaigns cannot be read. Stop the server. {backups.way_back(file)}"]
    lines = [damage.finding for damage in found.damaged.values()]
    if not found.pages_sound:
        lines.append("The file has a damaged page, so no backups can be made until it is mended.")
    return [
        "",
        *(click.style(line, fg="red") for line in lines),
        f"Other campaigns play on. {backups.way_to_mend(file)}",
    ]


def qr_code(text: str, encoding: str | None) -> list[str]:
    """Lines that draw a QR code in black on white, whatever the terminal's own colours and encoding."""
    rows = [tuple(row) for row in segno.make_qr(text).matrix_iter(border=QUIET_ZONE)]
    if codecs.lookup(encoding or "ascii").name == "utf-8":
        rows.append((0,) * len(rows))
        pairs = zip(rows[::2], rows[1::2], strict=True)
        lines = ["".join(BLOCKS[cell] for cell in zip(top, bottom, strict=True)) for top, bottom in pairs]
        return ["  " + click.style(line, fg="black", bg="bright_white") for line in lines]
    dark, light = click.style("##", fg="black", bg="black"), click.style("  ", bg="bright_white")
    return ["  " + "".join(dark if module else light for module in row) for row in rows]
