"""Finds Reflex's deprecation warnings, which it logs, so that Python's warning filters never see them."""

import re

WARNING = re.compile(r".{0,120}has been deprecated in version.{0,400}")


def assert_no_deprecations(output: str) -> None:
    found = WARNING.findall(" ".join(output.split()))  # Reflex wraps its lines
    assert not found, "Reflex reports a deprecation:\n" + "\n".join(found)
