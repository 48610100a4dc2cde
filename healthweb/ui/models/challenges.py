"""Challenges, as the phone and the console show them."""

from dataclasses import dataclass


@dataclass
class Challenges:
    open: int
