import io
import json
from collections.abc import Iterator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthweb.campaign import json_parts
from healthweb.campaign.json_parts import JsonParts, PartTooLarge

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["log", "a", "é"]), inner),
)


def read(text, window=3, longest_part=10_000):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_parts, "WINDOW", window)
        members = JsonParts(io.StringIO(text), longest_part).members("log")
        return {name: list(value) if isinstance(value, Iterator) else value for name, value in members}


@given(st.dictionaries(st.sampled_from(["log", "a", "b"]), VALUES), st.integers(1, 9), st.sampled_from([None, 2]))
def test_it_reads_what_json_does_wherever_the_window_ends(document, window, indent):
    assert read(json.dumps(document, indent=indent), window) == document


@pytest.mark.parametrize(
    "text", ["", "{", '{"a" 1}', '{"a": 1,}', '{"log": [1,]}', '{"log": [1 2]}', "{1: 2}", "{} {}"]
)
def test_broken_json_is_refused(text):
    with pytest.raises(ValueError):
        read(text)


def test_the_limit_is_on_each_part_and_not_on_the_whole():
    assert len(read(json.dumps({"log": ["x" * 50] * 100}), longest_part=60)["log"]) == 100
    with pytest.raises(PartTooLarge):
        read(json.dumps({"log": ["x" * 70]}), longest_part=60)
