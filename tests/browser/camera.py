"""Reads the QR codes that the pages draw: one pixel a module, level M, bytes, versions 2 to 6."""

import base64
import io

from PIL import Image

BORDER = 2
LAYOUTS = {2: (28, 1), 3: (44, 1), 4: (64, 2), 5: (86, 2), 6: (108, 4)}
"""By version: the bytes of data, and the blocks that they are dealt into."""
MASKS = (
    lambda y, x: (y + x) % 2,
    lambda y, x: y % 2,
    lambda y, x: x % 3,
    lambda y, x: (y + x) % 3,
    lambda y, x: (y // 2 + x // 3) % 2,
    lambda y, x: y * x % 2 + y * x % 3,
    lambda y, x: (y * x % 2 + y * x % 3) % 2,
    lambda y, x: ((y + x) % 2 + y * x % 3) % 2,
)


def scan(picture):
    """The text of the code in this `img` locator."""
    return read(picture.get_attribute("src"))


def read(address):
    """The text of the code at this data address."""
    png = base64.b64decode(address.partition(",")[2])
    image = Image.open(io.BytesIO(png)).convert("L")
    side = image.width - 2 * BORDER

    def dark(y, x):
        return image.getpixel((x + BORDER, y + BORDER)) == 0

    def holds_data(y, x):
        finder = (y < 9 and (x < 9 or x >= side - 8)) or (x < 9 and y >= side - 8)
        alignment = abs(y - side + 7) <= 2 and abs(x - side + 7) <= 2
        return not (finder or alignment or y == 6)

    mask = MASKS[(4 * dark(8, 2) + 2 * dark(8, 3) + dark(8, 4)) ^ 0b101]
    bits = "".join(
        "01"[dark(y, x) != (mask(y, x) == 0)]
        for lane, right in enumerate([*range(side - 1, 6, -2), 5, 3, 1])
        for y in range(side)[:: 1 if lane % 2 else -1]
        for x in (right, right - 1)
        if holds_data(y, x)
    )
    length, blocks = LAYOUTS[(side - 17) // 4]
    data = [bits[8 * place :][:8] for place in range(length)]
    stream = "".join(word for block in range(blocks) for word in data[block::blocks])
    return bytes(int(stream[12 + 8 * place :][:8], 2) for place in range(int(stream[4:12], 2))).decode()
