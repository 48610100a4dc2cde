"""What the terminal shows once the server is ready."""

import codecs
import sys

import click
import segno
from rich.console import Console
from rich.text import Text

from healthweb import network
from healthweb.settings import Settings
from healthweb.store.database import sqlite_file

QUIET_ZONE = 2
BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def show(settings: Settings, path: str) -> None:
    """Say where the server is. `path` is the page to open on this machine."""
    lines = ["", "Healthweb is ready.", ""]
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
    lines += ["", "Press Ctrl-C to stop."]
    # Rich colours Windows' classic console through its own calls, since that would print ANSI codes as they are.
    Console(soft_wrap=True).print(Text.from_ansi("\n".join(lines)))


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
