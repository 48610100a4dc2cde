"""The library of foes, and prepared encounters."""

from dataclasses import dataclass


@dataclass
class Prepare:
    foes: list[str]
