"""All that presenters know of a campaign: what `campaign/views.py` lets one viewer see, as typed values."""
