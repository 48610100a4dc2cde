"""Portraits. Whatever is uploaded becomes a small square WebP, with nothing of the original's metadata."""

import io
import secrets

import pillow_heif
from PIL import Image, ImageOps

from healthweb.campaign.commands.roster import set_portrait
from healthweb.campaign.dispatch import work
from healthweb.engine.errors import Invalid, NotFound, TooLarge
from healthweb.service.campaign_service import CampaignService
from healthweb.service.commands import committed
from healthweb.service.keys import Caller
from healthweb.service.unit_of_work import DICE, UnitOfWork
from healthweb.store import reading
from healthweb.store.database import transaction

SIDE = 256
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF", "AVIF")
MOST_PIXELS = 52_000_000
"""After a JPEG has been told to decode small, which lets a 200-megapixel photo through."""

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `shrink` has a limit of its own, checked before any decoding


def shrink(upload: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(upload), formats=FORMATS) as image:
            declared = image.width * image.height
            image.draft("RGB", (SIDE * 2, SIDE * 2))
            if image.width * image.height > MOST_PIXELS or declared > MOST_PIXELS * 5:
                raise TooLarge("That picture has too many pixels. Make it smaller first.")
            upright = _eight_bit(ImageOps.exif_transpose(image)).convert("RGBA")
        # Faces are more often above the middle than below it.
        square = ImageOps.fit(upright, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, ZeroDivisionError):
        raise Invalid("That is not a picture that can be read. Use a JPEG, PNG, WebP, GIF, HEIC or AVIF.") from None
    small = io.BytesIO()
    square.save(small, "WEBP", quality=82, exif=b"", icc_profile=b"", xmp=b"")
    return small.getvalue()


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow would convert 16-bit grey by clipping it, which turns all but the deepest black to white."""
    if not image.mode.startswith("I"):
        return image
    grey = image.convert("I").point(lambda level: level / 256).convert("L")
    if "transparency" in image.info:
        grey.info["transparency"] = image.info["transparency"] // 256
    return grey


def check_allowed(unit: UnitOfWork, character: str) -> None:
    """Call it before an upload is read."""
    unit.viewer.require_gm("change a portrait")
    unit.viewer.find(unit.campaign, character)


async def change(service: CampaignService, caller: Caller, character: str, upload: bytes | None) -> dict[str, object]:
    """With no `upload`, take the portrait away."""
    images = {} if upload is None else {secrets.token_hex(16): await service.file_workers.run(shrink, upload)}
    portrait = next(iter(images), None)

    def apply(unit: UnitOfWork) -> dict[str, object]:
        check_allowed(unit, character)
        step = work(
            unit.campaign, unit.viewer, "set_portrait", lambda draft: set_portrait(draft, character, portrait), DICE
        )
        return committed(unit, step, portraits=images)

    return await service.run(caller, apply)


def image(unit: UnitOfWork, portrait: str) -> bytes:
    """Only while it belongs to a character that the viewer can see."""
    viewer = unit.viewer
    if any(character.portrait == portrait and viewer.knows_of(character) for character in unit.campaign.present):
        with transaction(unit.engine) as connection:
            if found := reading.portraits(connection, unit.saved.code, portrait):
                return found[portrait]
    raise NotFound("There is no such portrait.")
