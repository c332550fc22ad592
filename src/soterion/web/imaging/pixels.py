"""A decoded picture as it should look: upright, and in sRGB. It is read in parts, as a whole copy can take 400 MB."""

from __future__ import annotations

from io import BytesIO
from itertools import product
from typing import TYPE_CHECKING

from soterion.web.imaging.decoding import FAULTS, decode_picture

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageCms import ImageCmsTransform

_ORIENTATION = 0x0112
# By the EXIF tag's value: whether the stored picture is mirrored across, mirrored down, and has its axes swapped.
_TURNS = {
    2: (True, False, False),
    3: (True, True, False),
    4: (False, True, False),
    5: (False, False, True),
    6: (True, False, True),
    7: (True, True, True),
    8: (False, True, True),
}
_UPRIGHT = (False, False, False)
_PART = 512  # pixels a side


def _read_turn(image: Image) -> tuple[bool, bool, bool]:
    try:
        return _TURNS.get(image.getexif().get(_ORIENTATION, 1), _UPRIGHT)
    except FAULTS:  # a damaged tag spoils no pixel
        return _UPRIGHT


def _build_transform(image: Image) -> ImageCmsTransform | None:
    """Build the transform from its color profile to sRGB. As in a browser, a bad profile is ignored."""
    from PIL import ImageCms

    if not (profile := image.info.get("icc_profile")):
        return None
    mode = "CMYK" if image.mode == "CMYK" else "L" if image.mode[0] in "1LI" else "RGB"
    try:
        return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None


class Pixels:
    def __init__(self, data: bytes, at_least: int | None = None) -> None:
        """Decode a file. The picture may come smaller, if its sides stay `at_least` so long."""
        self._stored = decode_picture(data, at_least)
        self._across, self._down, self._swapped = _read_turn(self._stored)
        self._transform = _build_transform(self._stored)
        self.width, self.height = reversed(self._stored.size) if self._swapped else self._stored.size

    def crop(self, box: tuple[int, int, int, int]) -> Image:
        """Return a part of the upright picture, as RGB, or as RGBA if it has transparency."""
        from PIL.Image import Transpose

        left, top, right, bottom = box
        if self._across:
            left, right = self.width - right, self.width - left
        if self._down:
            top, bottom = self.height - bottom, self.height - top
        if self._swapped:
            part = self._stored.crop((top, left, bottom, right)).transpose(Transpose.TRANSPOSE)
        else:
            part = self._stored.crop((left, top, right, bottom))
        if self._across:
            part = part.transpose(Transpose.FLIP_LEFT_RIGHT)
        if self._down:
            part = part.transpose(Transpose.FLIP_TOP_BOTTOM)
        return self._to_srgb(part)

    def reduce(self, factor: int) -> Image:
        """Return the whole picture as RGBA, `factor` times smaller."""
        from PIL import Image

        small, step = Image.new("RGBA", (-(-self.width // factor), -(-self.height // factor))), _PART // factor * factor
        for x, y in product(range(0, self.width, step), range(0, self.height, step)):
            part = self.crop((x, y, min(x + step, self.width), min(y + step, self.height)))
            small.paste(part.reduce(factor), (x // factor, y // factor))
        return small

    def _to_srgb(self, part: Image) -> Image:
        if part.mode.startswith("I"):
            part = part.point(lambda value: value / 257).convert("L")
        plain = part.convert("RGBA" if part.has_transparency_data else "RGB")
        if not self._transform:
            return plain
        source = part if part.mode == "CMYK" else plain
        converted = self._transform.apply(source.convert(self._transform.input_mode))
        if plain.mode == "RGBA":
            converted.putalpha(plain.getchannel("A"))
        return converted
