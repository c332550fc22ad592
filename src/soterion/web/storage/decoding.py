"""Turning a file into pixels, with a plain refusal for one that is not a whole picture of a size that we take."""

from __future__ import annotations

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING, Any

from soterion import limits
from soterion.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # of damaged tags, which are dropped anyway

_FAULTS = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, ArithmeticError, struct.error)
_DAMAGED = "is a picture that is damaged or cut short"
_ORIENTATION = 0x0112
# By the EXIF tag's value, the name of the turn that sets the picture upright.
_TURNS = dict(
    enumerate(
        ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_270", "TRANSVERSE", "ROTATE_90"), 2
    )
)


def kind_of(data: bytes) -> str | None:
    """By its first bytes, as Pillow names the format."""
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WEBP"
    return "PNG" if data.startswith(b"\x89PNG") else "JPEG" if data.startswith(b"\xff\xd8\xff") else None


def opened(data: bytes) -> Image:
    """With only its heading read."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # we have a limit of our own
    if not (kind := kind_of(data)):
        raise BadInput("is not a PNG, JPEG or WebP picture")
    with _refusing():
        return Image.open(BytesIO(data), formats=[kind])


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise BadInput("is too large a picture for this server's memory") from None
    except _FAULTS:
        raise BadInput(_DAMAGED) from None


def within_limits(data: bytes) -> Image:
    """As `opened`."""
    if len(data) > limits.PICTURE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.PICTURE_BYTES // 10**6} MB for a picture")
    image = opened(data)
    size = f"is {image.width:,} × {image.height:,} pixels"
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise BadInput(f"{size}, and the limit is {limits.PICTURE_PIXELS // 10**6} million in all")
    if max(image.size) > limits.PICTURE_SIDE:
        raise BadInput(f"{size}, and the limit is {limits.PICTURE_SIDE:,} on a side")
    return image


def _check(image: Image) -> None:
    """Finds most damage with no room taken for the pixels."""
    with _refusing():
        if image.draft(None, (1, 1)):  # a JPEG, which can be read at an eighth of its size
            image.load()
        else:
            image.verify()


def _upright(image: Image) -> Image:
    from PIL.Image import Transpose

    try:
        turn = _TURNS.get(image.getexif().get(_ORIENTATION, 1))
    except _FAULTS:  # a damaged tag spoils no pixel
        return image
    if not turn:
        return image
    turned = image.transpose(Transpose[turn])
    image.close()
    return turned


def decoded(data: bytes, at_least: int | None = None) -> Image:
    """The picture, upright. It may come smaller, if its sides stay `at_least` so long."""
    _check(within_limits(data))
    image = opened(data)
    with _refusing():
        if at_least:
            image.draft(None, (at_least, at_least))
        image.load()
    return _upright(image)


def in_color(image: Image) -> Image:
    """As RGBA of eight bits."""
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257).convert("L")
    return image.convert("RGBA")


def encoded(image: Image, kind: str, **options: Any) -> bytes:
    """Its pixels and nothing else."""
    image.info.clear()
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def is_whole(data: bytes, kind: str, size: tuple[int, int], mode: tuple[str, ...]) -> bool:
    """Whether something that is said to be of our own making is such a picture."""
    try:
        image = opened(data)
        with _refusing():
            return (image.format, image.size) == (kind, size) and image.mode in mode and image.load() is not None
    except BadInput:
        return False
