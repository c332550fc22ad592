"""Decoding an uploaded picture, and refusing one that is damaged or too large."""

from __future__ import annotations

import re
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
warnings.filterwarnings("ignore", "Image size .* exceeds limit")  # we refuse those with our own message

KINDS = "PNG, JPEG, WebP, GIF, HEIC or AVIF"
FAULTS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    LookupError,
    TypeError,
    ArithmeticError,
    RuntimeError,
    struct.error,
)
_DAMAGED = "is a picture that is damaged or cut short"
# How each kind of file begins, by Pillow's name for it. An AVIF is a HEIF too, and names itself among its brands.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftyp(....){0,8}avi[fs]",
    "HEIF": rb"....ftyp(he[iv][cxms]|m[is]f1)",
}
# Text, which can unpack to any size, and the later frames of an animation.
_UNUSED_CHUNKS = (b"tEXt", b"zTXt", b"iTXt", b"acTL", b"fcTL", b"fdAT")
_PROFILE_BYTES = 16_000_000


def detect_format(data: bytes) -> str | None:
    """Return Pillow's name for the format, from the file's first bytes."""
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def _strip_png(data: bytes) -> bytes:
    kept, whole = BytesIO(), memoryview(data)
    at = kept.write(data[:8])
    while at < len(data):
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] not in _UNUSED_CHUNKS:
            kept.write(whole[at:end])
        at = len(data) if data[at + 4 : at + 8] == b"IEND" else end
    return kept.getvalue()


def open_picture(data: bytes, kinds: tuple[str, ...] = ("JPEG", "WEBP")) -> Image:
    """Open a picture, reading only its header. By default it must be in a format that we store."""
    from PIL import Image, PngImagePlugin

    Image.MAX_IMAGE_PIXELS = limits.PICTURE_PIXELS  # Pillow stops at twice this, before it takes any memory
    PngImagePlugin.MAX_TEXT_CHUNK = _PROFILE_BYTES
    if (kind := detect_format(data)) is None or kind not in kinds:
        raise BadInput(f"is not a {KINDS} picture")
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False)
    with _refuse_on_error():
        return Image.open(BytesIO(_strip_png(data) if kind == "PNG" else data), formats=[kind])


@contextmanager
def _refuse_on_error() -> Iterator[None]:
    from PIL.Image import DecompressionBombError

    try:
        yield
    except DecompressionBombError:
        raise BadInput(f"has too many pixels: the limit is {limits.PICTURE_PIXELS // 10**6} million in all") from None
    except MemoryError:
        raise BadInput("is too large a picture for this server's memory") from None
    except FAULTS:
        raise BadInput(_DAMAGED) from None


def _estimate_bytes_a_pixel(image: Image) -> float:
    """Return the most memory that decoding takes for a pixel: 4 bytes for Pillow, and the rest for the decoder."""
    from PIL.JpegImagePlugin import JpegImageFile

    if image.format == "WEBP":
        return 16
    if image.format in ("AVIF", "HEIF"):
        return 20 if image.has_transparency_data else 12
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        samples = [max(1, across * down) for _, across, down, _ in image.layer]
        return 4 + 2 * sum(samples) / max(samples, default=1)
    return 4


def check_length(data: bytes) -> None:
    if len(data) > limits.PICTURE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.PICTURE_BYTES // 10**6} MB for a picture")


def open_upload(data: bytes) -> Image:
    """Open an upload in any format that we take, and refuse it if it is past a limit."""
    check_length(data)
    image = open_picture(data, tuple(_SIGNATURES))
    size, pixels = f"is {image.width:,} × {image.height:,} pixels", image.width * image.height
    if pixels > limits.PICTURE_PIXELS:
        raise BadInput(f"{size}, and the limit is {limits.PICTURE_PIXELS // 10**6} million in all")
    if max(image.size) > limits.PICTURE_SIDE:
        raise BadInput(f"{size}, and the limit is {limits.PICTURE_SIDE:,} on a side")
    if pixels > (most := limits.PICTURE_MEMORY / _estimate_bytes_a_pixel(image)):
        advice = "Make it smaller, or save it as a PNG or as a JPEG that is not progressive"
        raise BadInput(f"{size}, and the limit for this kind of file is {int(most / 10**6)} million. {advice}")
    return image


def _check(image: Image) -> None:
    """Find most kinds of damage without allocating the pixels."""
    with _refuse_on_error():
        if image.draft(None, (1, 1)):  # a JPEG, which can be read at an eighth of its size
            image.load()
        else:
            image.verify()


def decode_picture(data: bytes, at_least: int | None = None) -> Image:
    """Decode a picture, or its first frame. It may come smaller, if its sides stay `at_least` so long."""
    _check(open_upload(data))
    image = open_upload(data)
    with _refuse_on_error():
        if at_least:
            image.draft(None, (at_least, at_least))
        image.load()
    # The same pixels without their decoder, which holds twice as much memory again for a WebP.
    return image._new(image.im)


def encode_picture(image: Image, kind: str, **options: Any) -> bytes:
    """Encode the pixels, with no metadata."""
    image.info.clear()
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def is_whole(data: bytes, kind: str, size: tuple[int, int], mode: tuple[str, ...]) -> bool:
    """Tell whether the data is an undamaged picture of this format, size and mode."""
    try:
        image = open_picture(data)
        with _refuse_on_error():
            return (image.format, image.size) == (kind, size) and image.mode in mode and image.load() is not None
    except BadInput:
        return False
