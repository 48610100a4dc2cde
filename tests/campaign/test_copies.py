"""Copies of frozen values, which share all that they can with the original."""

import pytest

from healthweb.campaign.state import Campaign, Settings
from healthweb.engine.lines import Line


def test_a_campaigns_copy_leaves_the_original_and_refuses_an_unknown_field():
    campaign = Campaign(Settings(name="Old", system="mage"), clock=5)
    assert (campaign.but(clock=6), campaign.clock) == (Campaign(campaign.settings, clock=6), 5)
    with pytest.raises(TypeError, match="clok"):
        campaign.but(clok=6)


def test_a_field_that_is_set_on_a_copy_stays_unset_on_the_original():
    line = Line(text="First")
    second = line.but(text="Second")
    third = second.but(at=3)
    assert [copy.model_dump(exclude_unset=True) for copy in (line, second, third)] == [
        {"text": "First"},
        {"text": "Second"},
        {"text": "Second", "at": 3},
    ]
