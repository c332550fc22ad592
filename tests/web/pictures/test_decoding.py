"""Reading pictures of every kind, with no server."""

import random
import struct
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image, ImageCms, ImageOps
from PIL.PngImagePlugin import PngInfo

from soterion import limits
from soterion.errors import BadInput
from soterion.web.imaging.decoding import open_upload
from soterion.web.imaging.pixels import Pixels
from soterion.web.imaging.tiling import make_page_picture, make_picture, make_portrait
from tests.support.web.uploads import BLUE, RED, is_about, plain, saved

pillow_heif.register_heif_opener()


def noise(size):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))


def linear_profile():
    """sRGB's primaries with no gamma, so that a value is the amount of light."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for curve in (b"rTRC", b"gTRC", b"bTRC"):
        (at,) = struct.unpack_from(">I", profile, profile.index(curve) + 4)
        profile[at : at + 12] = b"curv" + bytes(8)
    return bytes(profile)


def test_a_grainy_and_dithered_picture_is_tiled():
    grain = noise((512, 512)).point(lambda value: 255 * (value > 127))
    (tile,) = make_picture(saved(grain)).tiles
    assert len(tile) > 512 * 512, "it takes more than a byte a pixel"
    assert Image.open(BytesIO(tile)).size == (512, 512)


@pytest.mark.parametrize("turn", range(1, 9))
def test_each_part_is_turned_as_pillow_turns_the_whole(turn):
    tags = Image.Exif()
    tags[0x0112] = turn
    file = saved(noise((30, 20)), exif=tags)
    upright, pixels, box = ImageOps.exif_transpose(Image.open(BytesIO(file))), Pixels(file), (2, 3, 11, 19)
    assert (pixels.width, pixels.height) == upright.size
    assert pixels.crop(box).tobytes() == upright.crop(box).tobytes()


@pytest.mark.parametrize("kind", ["GIF", "HEIF", "AVIF"])
def test_other_kinds_of_file_are_read_upright_or_refused_as_damaged(kind):
    lying, tags = Image.new("RGB", (128, 64), BLUE), Image.Exif()
    lying.paste(RED, (0, 0, 64, 64))
    tags[0x0112] = 6  # its left side belongs at the top
    file = saved(lying.rotate(-90, expand=True), kind) if kind == "GIF" else saved(lying, kind, exif=tags.tobytes())
    image = Pixels(file).reduce(1)
    assert image.size == (64, 128)
    assert is_about(image.getpixel((30, 30)), RED) and is_about(image.getpixel((30, 100)), BLUE)
    with pytest.raises(BadInput, match="damaged or cut short"):
        Pixels(file[:-40])


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    red, blue = (Image.new("RGB", (20, 20), color) for color in (RED, BLUE))
    assert is_about(Pixels(saved(red, kind, save_all=True, append_images=[blue])).reduce(1).getpixel((9, 9)), RED)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), *((kind, "RGB") for kind in ("JPEG", "WEBP", "AVIF", "HEIF"))]
)
def test_a_color_profile_is_converted(kind, mode):
    """By sRGB's formula, 128/255 of full light is 255 × (1.055 × 0.502 ** (1 / 2.4) − 0.055) = 188."""
    image = Image.new(mode, (64, 64), (128, 128, 128, 200) if mode == "RGBA" else (128, 128, 128))
    *color, alpha = Pixels(saved(image, kind, icc_profile=linear_profile())).reduce(1).getpixel((9, 9))
    assert (color, alpha) == (pytest.approx([188] * 3, abs=2), 200 if mode == "RGBA" else 255)


@pytest.mark.parametrize("make", [make_picture, make_portrait, make_page_picture])
def test_every_use_of_a_picture_converts_its_profile(make):
    made = make(saved(Image.new("RGB", (40, 40), (128, 128, 128)), icc_profile=linear_profile()))
    image = Image.open(BytesIO(made.tiles[0] if made.tiles else made.content))
    assert is_about(image.getpixel((9, 9)), (188, 188, 188)) and "icc_profile" not in image.info


@pytest.mark.parametrize(
    ("mode", "profile"), [("RGB", b"not a profile"), ("L", linear_profile())], ids=["bad", "unfit"]
)
def test_a_profile_that_cannot_be_used_is_ignored(mode, profile):
    file = saved(Image.new(mode, (8, 8), "gray"), icc_profile=profile)
    assert Pixels(file).reduce(1).getpixel((1, 1)) == (128, 128, 128, 255)


def test_a_png_is_read_whatever_text_it_holds():
    text = PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "x" * 20_000_000, zip=True)
    text.add_text("workflow", "y" * 2_000_000, zip=True)
    assert Pixels(saved(Image.new("RGB", (8, 8), RED), pnginfo=text)).reduce(1).getpixel((1, 1)) == (*RED, 255)


def test_a_reduced_picture_has_no_seams():
    image = noise((1100, 600))
    assert Pixels(saved(image, compress_level=0)).reduce(3).convert("RGB").tobytes() == image.reduce(3).tobytes()


def test_a_kind_that_takes_more_memory_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_MEMORY", 60 * 40 * 9)
    image = Image.new("RGB", (60, 40))
    for file in plain(), saved(image, "JPEG", subsampling=0), saved(image, "JPEG", progressive=True):
        assert open_upload(file).size == (60, 40)
    for file in plain(kind="WEBP"), plain(kind="AVIF"), saved(image, "JPEG", progressive=True, subsampling=0):
        with pytest.raises(BadInput, match=r"the limit for this kind of file .* save it as a PNG"):
            open_upload(file)
