"""Draws the picture of the sample fight's map, with the walls that its scene gives: `python -m tools.sample_map`."""

import math
import random
import tomllib
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

WEB = Path(__file__).parent.parent / "src/soterion/web/home"
MAP = tomllib.loads((WEB / "sample_fight.toml").read_text("utf-8"))["map"]
PIXELS_A_FOOT = 40  # twice what is saved, which smooths the edges
SIZE = MAP["width_ft"] * PIXELS_A_FOOT, MAP["height_ft"] * PIXELS_A_FOOT
HOUSE = 50, 5, 75, 25
TREES = (
    (4, 5, 5.5),
    (13, 2, 4.5),
    (3, 15, 4),
    (11, 11, 3),
    (3, 47, 5),
    (12, 50, 4),
    (77, 48, 5),
    (68, 51, 4),
    (43, 2, 3),
)
INK = 44, 38, 32
chance = random.Random(13)


def noise(across_ft, down_ft=None):
    """Smooth values of about -1 to 1, in patches of that size."""
    shape = round(MAP["height_ft"] / (down_ft or across_ft)) + 2, round(MAP["width_ft"] / across_ft) + 2
    coarse = np.random.default_rng(chance.getrandbits(32)).uniform(-1, 1, shape).astype("float32")
    return np.asarray(Image.fromarray(coarse).resize(SIZE, Image.Resampling.BICUBIC))


def river_middle(y):
    return 29 + 3.5 * np.sin(y / 11 - 2.6) + 0.06 * y


def road_middle(x):
    return 33 + 2 * np.sin(x / 13 - 3.2)


def ramp(values, start, end):
    return np.clip((values - start) / (end - start), 0, 1)


def ground():
    """Grass, the road, and the river, which is wide and shallow where they meet."""
    y, x = np.indices(SIZE[::-1], dtype="float32") / PIXELS_A_FOOT
    colors = np.full((*x.shape, 3), (112, 140, 78), "float32")

    def paint(color, share):
        colors[:] += (np.array(color, "float32") - colors) * share[..., None]

    ragged = 0.55 * noise(3) + 0.25 * noise(0.8) + 0.1 * noise(0.25)
    paint((146, 162, 90), ramp(noise(11) + ragged / 2, -0.2, 1.2))
    paint((80, 114, 68), 0.7 * ramp(noise(7) + ragged / 2, 0, 1.2))
    off_road = np.abs(y - road_middle(x))
    off_path = np.hypot(x - 57.5, np.maximum(np.abs(y - 28) - 3, 0)) + 2
    paint((190, 165, 120), ramp(np.minimum(off_road, off_path) + ragged, 4.9, 4.1))
    paint((150, 124, 88), ramp(np.abs(off_road - 1.9 + ragged / 5), 0.55, 0.1) * (0.5 + 0.3 * noise(3)))
    ford = np.exp(-((off_road / 7) ** 2))
    ashore = np.abs(x - river_middle(y)) - 6 - 1.8 * ford + 0.7 * ragged
    paint((200, 186, 146), ramp(ashore, 1.9, 1.1))
    paint((132, 120, 92), 0.8 * ramp(ashore, 0.6, 0))
    paint((128, 176, 168), ramp(ashore, 0.05, -0.15))
    paint((46, 104, 128), ramp(ashore, 0, -4.5) * (1 - 0.85 * ford))
    paint((226, 240, 234), 0.6 * ramp(np.abs(ashore + 0.25), 0.16, 0))
    ripples = ramp(np.abs(noise(1.1, 4.5)), 0.09, 0) * ramp(noise(2.5), 0, 0.7)
    paint((214, 236, 234), 0.5 * ripples * ramp(ashore, -0.4, -1.2))
    colors += (3.5 * noise(0.15) + 3 * noise(0.6))[..., None]
    return Image.fromarray(colors.clip(0, 255).astype("uint8"))


def shade(color, by):
    return tuple(max(0, min(255, round(part + by))) for part in color)


class Layer:
    """Things of one height, drawn in feet."""

    def __init__(self):
        self.image = Image.new("RGBA", SIZE)
        self.pen = ImageDraw.Draw(self.image)

    def shape(self, points, fill, edge=INK):
        self.pen.polygon([(x * PIXELS_A_FOOT, y * PIXELS_A_FOOT) for x, y in points], fill)
        if edge:
            self.line([*points, *points[:2]], edge, 0.08)

    def line(self, points, color, feet):
        scaled = [(x * PIXELS_A_FOOT, y * PIXELS_A_FOOT) for x, y in points]
        self.pen.line(scaled, color, round(feet * PIXELS_A_FOOT), "curve")

    def box(self, west, north, east, south, fill, edge=INK):
        self.shape([(west, north), (east, north), (east, south), (west, south)], fill, edge)

    def blob(self, x, y, radius, fill, edge=INK, rough=0.0, sides=24):
        rim = [(math.tau * n / sides, radius * (1 + chance.uniform(-rough, rough))) for n in range(sides)]
        self.shape([(x + far * math.cos(turn), y + far * math.sin(turn)) for turn, far in rim], fill, edge)

    def lay_on(self, picture, shadow_ft=0.0):
        if offset := round(shadow_ft * PIXELS_A_FOOT):
            moved = np.pad(np.asarray(self.image.getchannel("A")) // 2, (offset, 0), "edge")[:-offset, :-offset]
            picture.paste((20, 24, 28), mask=Image.fromarray(moved).filter(ImageFilter.GaussianBlur(offset * 0.7)))
        picture.paste(self.image, mask=self.image)


def growth_and_stones():
    layer = Layer()
    for _ in range(520):
        x, y = chance.uniform(0, 80), chance.uniform(0, 50)
        ashore, off_road = abs(x - river_middle(y)) - 6, abs(y - road_middle(x))
        if off_road < 5 and ashore < 4:
            layer.blob(
                x, y, chance.uniform(0.2, 0.6), shade((168, 170, 156), chance.gauss(0, 14)), (96, 112, 108), 0.2, 8
            )
        elif off_road < 5:
            layer.blob(x, y, chance.uniform(0.08, 0.2), (156, 140, 112), None, 0.2, 6)
        elif ashore > -0.8:
            tall, color = (1.5, (74, 98, 48)) if ashore < 2 else (0.55, (84, 116, 60))
            for lean in (-0.5, -0.15, 0.2, 0.55):
                layer.line([(x + lean / 3, y), (x + lean * tall, y - tall * chance.uniform(0.6, 1))], color, 0.08)
            if ashore > 3 and chance.random() < 0.15:
                layer.blob(x + 0.5, y, 0.13, chance.choice([(240, 232, 200), (232, 200, 96)]), None)
    return layer


def floor():
    layer, (west, north, east, south) = Layer(), HOUSE
    for y in range(north, south):
        joints = [west, *sorted(chance.sample(range(west + 2, east - 1, 3), 3)), east]
        for start, end in pairwise(joints):
            layer.box(start, y, end, y + 1, shade((156, 118, 78), chance.gauss(0, 6)), (104, 76, 50))
    layer.box(55, 24.4, 60, 26, (158, 154, 142), (96, 92, 84))
    layer.box(53.5, 11, 62, 18.5, (134, 58, 50), (88, 40, 36))
    layer.box(54.1, 11.6, 61.4, 17.9, (134, 58, 50), (206, 166, 96))
    return layer


def furniture():
    layer, wood, iron = Layer(), (122, 84, 52), (70, 70, 74)
    layer.box(55, 13.2, 60.5, 16.2, wood)
    layer.box(55.7, 13.9, 57.3, 15.1, (232, 220, 186))
    for x, y in (58.6, 14.3), (59.1, 14.9), (59.5, 14.2), (58.4, 15.2):
        layer.blob(x, y, 0.2, (226, 188, 84), (128, 96, 32))
    for x, y in (56.3, 12.1), (59.3, 12.1), (57.8, 17.3):
        layer.blob(x, y, 0.7, shade(wood, 14))
    layer.box(55.5, 5.5, 60, 7.8, (128, 124, 116))
    layer.box(56.4, 5.5, 59.1, 7.2, (46, 40, 38))
    layer.blob(57.75, 6.4, 0.65, (226, 122, 44), None, 0.4, 14)
    layer.box(70.8, 6, 74.2, 12.6, wood)
    layer.box(71.1, 6.3, 73.9, 7.9, (226, 218, 196))
    layer.box(71.1, 7.9, 73.9, 12.3, (78, 100, 122))
    layer.box(70.5, 21.6, 74, 23.9, shade(wood, -18))
    for x in 71.1, 73:
        layer.box(x, 21.6, x + 0.4, 23.9, iron)
    for x, y in (52, 23), (52, 20.7), (66.8, 6.9), (63.5, 26.9), (65.8, 26.8):
        layer.blob(x, y, 1.05, iron)
        layer.blob(x, y, 0.8, shade(wood, 24))
    layer.blob(48.5, 44, 1.3, (122, 120, 112), rough=0.15, sides=10)
    layer.blob(48.5, 44, 0.85, (52, 44, 40), None)
    layer.blob(48.5, 44, 0.5, (232, 138, 52), None, 0.4, 12)
    layer.box(51, 42.2, 52, 46.2, wood)
    return layer


def walls():
    layer = Layer()
    for run in MAP["walls"]:
        for (ax, ay), (bx, by) in pairwise(run):
            stones = round(math.dist((ax, ay), (bx, by)) / 1.3)
            for n in range(stones):
                ends = [(ax + (bx - ax) * at / stones, ay + (by - ay) * at / stones) for at in (n, n + 1)]
                (west, north), (east, south) = min(ends), max(ends)
                stone = shade((150, 146, 136), chance.gauss(0, 10))
                layer.box(west - 0.55, north - 0.55, east + 0.55, south + 0.55, stone)
    return layer


def trees():
    layer = Layer()
    for x, y, radius in TREES:
        for tier, color in enumerate([(44, 78, 52), (58, 98, 58), (78, 120, 64), (104, 142, 74)]):
            for _ in range(46 - 8 * tier):
                turn, far = chance.uniform(0, math.tau), radius * (0.8 - 0.16 * tier) * math.sqrt(chance.random())
                at = x + far * math.cos(turn) - 0.3 * tier, y + far * math.sin(turn) - 0.3 * tier
                leaves = shade(color, chance.gauss(0, 4))
                layer.blob(*at, radius * (0.28 - 0.05 * tier), leaves, shade(color, -10), 0.12, 14)
    return layer


def main():
    picture = ground()
    for layer, shadow_ft in (growth_and_stones, 0.06), (floor, 0), (furniture, 0.18), (walls, 0.45), (trees, 0.9):
        layer().lay_on(picture, shadow_ft)
    picture.reduce(2).save(WEB / "sample_fight.webp", quality=80, method=6)


if __name__ == "__main__":
    main()
