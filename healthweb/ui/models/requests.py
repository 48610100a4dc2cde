"""Requests, as the phone and the console show them."""

from dataclasses import dataclass


@dataclass
class Requests:
    open: int
