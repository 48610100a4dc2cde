"""Answers that a browser saves as a file."""

import re
from urllib.parse import quote


def attachment(name: str, extension: str) -> dict[str, str]:
    """The headers that name a file. The name is a user's text, so only the encoded form of the header carries it."""
    safe_name = re.sub(r'[\\/:*?"<>|]', " ", name).strip(" .") or "campaign"
    encoded = quote(safe_name + extension, safe="")
    return {"Content-Disposition": f"attachment; filename=\"campaign{extension}\"; filename*=UTF-8''{encoded}"}
