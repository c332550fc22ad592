"""The ambush in plain Python, as leanly as it can be written: every number worked out by hand beforehand."""

from itertools import product
from random import getrandbits

POOL = [44, 32, 28, 40, 50, 50, 50, 50]
AGILITY = [12, 18, 16, 10, 10, 10, 10, 10]
PARTY, RAIDERS = range(4), range(4, 8)
# Easy 9 + rating + evasion; chain halves Maren's Defense and leaves her no Agility.
TARGET = [9 + 7 + 3, 9 + 3 + 10 + 4, 9 + 1 + 4 + 3, 9 + 4 + 2, *[9 + 5 + 4] * 4]
SOAK = [7, 3, 1, 4, 5, 5, 5, 5]
# The fighter, the counts after its own, the bonus, and the damage before margin and armor.
SWINGS = [
    (0, 0, 12 + 1, 8 + 3 + 2),
    (0, 2, 8 + 1, 8 + 3 + 2),
    (1, 0, 11 + 4, 4 + 1),
    (1, 0, 8 + 4, 1 + 1),
    (2, 0, 10 + 3, 6),
    (2, 4, 10 + 3, 6),
    (3, 0, 8 + 5, 1 + 5),
    *((raider, 0, 14, 12) for raider in RAIDERS),
]
FUMBLED = -100


def total_of(faces):
    """The first three dice, and one of the other three for each 1 or 8 among them."""
    earned = sum(face in (1, 8) for face in faces[:3])
    return FUMBLED if faces[:3] == (2, 2, 2) else sum(faces[: 3 + earned])


TOTALS = [total_of(faces) for faces in product(range(1, 9), repeat=6)]
INITIATIVE = [1 + (score - 10) // 2 for score in AGILITY]
# In the order that breaks ties, which a sort by count then keeps.
SWINGS.sort(key=lambda swing: (-AGILITY[swing[0]], swing[0]))


def party_wins():
    health = POOL[:]
    count = [getrandbits(3) + bonus for bonus in INITIATIVE]
    order = sorted(SWINGS, key=lambda swing: swing[1] - count[swing[0]])
    first = [4, 0]  # each side's present target
    while True:
        for actor, _, bonus, damage in order:
            if health[actor] <= 0:
                continue
            side = actor >= 4
            target = first[side]
            margin = TOTALS[getrandbits(18)] + bonus - TARGET[target]
            if margin >= 0:
                dealt = damage + margin - SOAK[target]
                if dealt <= 0:
                    continue
                health[target] -= dealt
                if health[target] <= 0:
                    first[side] += 1
                    if first[side] % 4 == 0:
                        return not side
