import io

import pytest
from PIL import Image

from healthweb.service.portraits import shrink


def portrait(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return Image.open(io.BytesIO(shrink(file.getvalue()))).convert("RGBA").getpixel((128, 128))


@pytest.mark.parametrize(
    ("mode", "level"),
    [("I;16", 0x4000), ("I;16B", 0x4000), ("L", 64), ("LA", (64, 255)), ("RGB", (64, 64, 64)), ("P", (64, 64, 64))],
)
def test_dark_grey_stays_dark_grey_at_any_depth(mode, level):
    assert portrait(Image.new(mode, (40, 40), level)) == pytest.approx((64, 64, 64, 255), abs=3)


def test_the_transparent_level_of_a_16_bit_grey_picture_stays_transparent():
    assert portrait(Image.new("I;16", (40, 40), 0x4000), transparency=0x4000)[3] == 0
