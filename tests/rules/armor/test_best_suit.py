"""The search for the best suit, against trying every suit."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from soterion.errors import BadInput
from soterion.packs.loading import book_with, built_in, read_pack
from soterion.rules.armor.best_suit import Outfitter
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import read_character
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Size
from soterion.rules.schema.money import Money

RULES = Ruleset(built_in())
# From the book: rating, price in copper, pounds, and the class that hinders (1 chain, 2 plate).
SETS = {
    "cloth": (1, 7650, 6, 0),
    "leather": (3, 31051, 18, 0),
    "hardened-leather": (4, 77400, 24, 0),
    "studded-leather": (5, 132751, 30, 0),
    "chain": (7, 138600, 42, 1),
    "plate": (10, 360000, 60, 2),
    "knights-plate": (15, 688500, 90, 2),
}
BY_PLACE = [name for name in SETS if name not in ("cloth", "chain")]
SCALE = {Size.TINY: Fraction(1, 4), Size.MEDIUM: 1, Size.HUGE: 4}


def half_up(copper):
    return int(copper + Fraction(1, 2))


def options(share, names, size):
    """Rows of: rating in hundredths, price, pounds in hundredths at medium, cover by chain, cover by plate."""
    rows = [(0, 0, 0, 0, 0)]
    for rating, price, pounds, heavy in map(SETS.get, names):
        cost = half_up(half_up(Fraction(price * share, 100)) * SCALE[size])
        rows.append((rating * share, cost, pounds * share, share * (heavy == 1), share * (heavy == 2)))
    return np.array(rows)


def together(*parts):
    """Every way to take one row from each. Of ways that differ in price alone, the cheapest stands for all."""
    # Each row is packed into one number, which sorts by rating, then covers, then price.
    shifts, bits = np.array([52, 14, 0, 45, 38]), np.array([11, 24, 14, 7, 7])
    found = np.array([0])
    for part in parts:
        every = np.sort(np.add.outer(found, part @ (1 << shifts)), axis=None)
        found = every[np.diff(every >> 38, prepend=-1) != 0]
    return (found[:, None] >> shifts) % (1 << bits)


def cheapest(rating, kind, price):
    """The lowest price of each rating and kind."""
    too_much = price.max() + 1
    lowest = np.full((rating.max() + 1, kind.max() + 1), too_much)
    np.minimum.at(lowest, (rating, kind), price)
    return [(*map(int, key), int(each)) for key, each in np.ndenumerate(lowest) if each < too_much]


@cache
def every_suit(size):
    def either(whole, names, *parts):
        return np.concatenate([options(whole, names, size), together(*parts)])

    head = either(7, ["chain"], *(options(share, ["cloth", *BY_PLACE], size) for share in (5, 2)))
    body = either(65, ["cloth", "chain"], *(options(share, BY_PLACE, size) for share in (10, 30, 5, 10, 10)))
    rest = [options(share, SETS, size) for share in (20, 2, 2, 2, 2)]
    bare = np.concatenate([together(head, body, *rest), options(100, SETS, size)])
    padded = bare + options(100, ["cloth"], size)[1] * [0, 1, 1, 0, 0]
    padded[:, 0] = np.maximum(padded[:, 0], 100)
    suits = np.concatenate([bare[bare[:, 3] + bare[:, 4] == 0], padded])
    hinders = np.where(suits[:, 4] >= 50, 2, np.where(suits[:, 3] + suits[:, 4] >= 50, 1, 0))
    return suits[:, 0] // 100, suits[:, 1], suits[:, 2], hinders


def affordable(size, drachma, pounds):
    rating, price, weight, hinders = every_suit(size)
    fits = (price <= drachma * 100) & (weight <= (100_000 if pounds is None else int(pounds * 100 / SCALE[size])))
    return cheapest(rating[fits], hinders[fits], price[fits])


@pytest.mark.parametrize(
    ("size", "drachma", "pounds"),
    [
        *((Size.MEDIUM, drachma, None) for drachma in (0, 76, 77, 250, 311, 700, 1000, 1463, 2000, 3700, 6961, 9999)),
        *((Size.MEDIUM, 3000, pounds) for pounds in (5, 18, 35, 53)),
        (Size.TINY, 400, None),
        (Size.HUGE, 9000, 190),
    ],
)
def test_the_highest_rating_then_the_lowest_price(size, drachma, pounds):
    best = Outfitter(size, Money(drachma * 100), RULES, pounds and Fraction(pounds)).highest_rated()
    assert (-best.rating, best.price.copper) == min((-r, price) for r, _, price in affordable(size, drachma, pounds))
    assert best.problems == []


@cache
def count_totals():
    """The ways to roll each total without a fumble, over every fall of the dice."""
    ways = Counter()
    faces = [(face, 8) for face in range(2, 8)] + [(first + extra, 1) for first in (1, 8) for extra in range(1, 9)]
    for dice in product(faces, repeat=3):
        if dice != ((2, 8),) * 3:
            ways[sum(face for face, _ in dice)] += dice[0][1] * dice[1][1] * dice[2][1]
    return ways


@cache
def harm(rating, evasion):
    """From an average foe: rank 9, damage 8."""
    needed = 9 + rating + evasion - 9
    hits = ((rolled, ways) for rolled, ways in count_totals().items() if rolled >= needed)
    return sum(ways * max(0, 8 + rolled - needed - rating) for rolled, ways in hits)


@pytest.mark.parametrize(
    ("defense", "agility", "drachma"), [(0, 10, 2000), (10, 18, 2000), (12, 16, 7000), (4, 8, 900)]
)
def test_the_safest_suit_counts_lost_evasion(defense, agility, drachma):
    who = read_character({"name": "A", "skills": {"defense": defense}, "attributes": {"AG": agility}}, RULES.book)
    nimble = (agility - 10) // 2
    evasion = [defense + nimble, defense // 2 + min(0, nimble), defense // 4 + min(0, nimble)]
    best = Outfitter(Size.MEDIUM, Money(drachma * 100), RULES).safest_for(who)
    kind = [None, "chain", "plate"].index(best.hindrance and best.hindrance.id)
    every = ((harm(r, evasion[hinders]), price) for r, hinders, price in affordable(Size.MEDIUM, drachma, None))
    assert (harm(best.rating, evasion[kind]), best.price.copper) == min(every)


@pytest.mark.parametrize("seed", range(12))
def test_a_packs_own_armor_against_every_suit_of_a_three_part_cut(seed):
    random = Random(seed)
    parts = {
        "top": ["head", "throat", "shoulders", "chest"],
        "middle": ["abdomen", "left-arm", "right-arm"],
        "low": ["legs"],
    }
    sets = {
        name: {"cut": "thirds", "rating": random.randint(1, 14), "price": random.randint(50, 3000)}
        | {"weight_lb": random.randint(20, 700) / 10}
        for name in SETS
    }
    cuts = {"thirds": {name: {"covers": covers} for name, covers in parts.items()}}
    rules = Ruleset(book_with([read_pack({"armor": sets, "cuts": cuts}, "pack")]))
    who = read_character({"name": "A", "skills": {"defense": random.randint(0, 12)}}, rules.book)
    shop = Outfitter(Size.MEDIUM, Money(100 * random.randint(300, 2000)), rules, Fraction(random.randint(15, 45)))
    items = {name: Item(name=name) for name in rules.book.wearables}
    mixes = product([None, "doublet"], *([None, *(f"{name}/{part}" for name in SETS)] for part in parts))
    wholes = product([None, "doublet"], SETS)
    suits = [Suit.of([items[name] for name in names if name], Size.MEDIUM, rules) for names in (*mixes, *wholes)]
    suits = [
        each
        for each in suits
        if each.price <= shop.budget and each.weight_lb <= shop.weight_limit and not each.problems
    ]

    def by_rating(suit):
        return -suit.rating, suit.price

    def by_harm(suit):
        left = {None: 1, "chain": 2, "plate": 4}[suit.hindrance and suit.hindrance.id]
        return harm(suit.rating, who.rank("defense") // left), suit.price

    assert by_rating(shop.highest_rated()) == min(map(by_rating, suits))
    assert by_harm(shop.safest_for(who)) == min(map(by_harm, suits))


@pytest.mark.parametrize("seed", range(16))
def test_many_kinds_that_beat_one_another_against_every_suit(seed):
    random = Random(seed)
    # Two cuts share a piece, and the doublets differ. Whole drachma and pounds keep the hundredths exact.
    parts = {"top": (["head", "throat", "shoulders", "chest"], 47), "arms": (["left-arm", "right-arm"], 20)}
    parts |= {"low": (["legs"], 20), "lower": (["legs", "abdomen"], 25)}
    cuts = {"one": ["top", "arms", "low"], "other": ["top", "lower"]}
    sets = {}
    for name in [*SETS, "doublet", *(f"kind-{number}" for number in range(52))]:
        rating, heavy, doublet = random.randint(1, 12), random.randrange(3), name in ("doublet", "kind-0", "kind-1")
        sets[name] = {"cut": random.choice(list(cuts)), "rating": rating // 4 if doublet else rating}
        sets[name] |= {"price": sets[name]["rating"] * random.randint(60, 200) + 9, "doublet": doublet}
        sets[name] |= {"weight_lb": sets[name]["rating"] * random.randint(3, 8) + 1}
        if heavy or name in ("chain", "plate", "knights-plate"):
            sets[name] |= {"hindrance": "plate" if heavy == 2 else "chain"}
        sets[name]["needs_doublet"] = not doublet and random.random() < 0.4
    pack = {"armor": sets, "cuts": {cut: {part: {"covers": parts[part][0]} for part in cuts[cut]} for cut in cuts}}
    rules = Ruleset(book_with([read_pack(pack, "pack")]))
    drachma, pounds = random.randint(200, 1200), random.randint(15, 45) if seed % 4 else None

    def rows(share, part=None):
        """Rating, price and weight in hundredths; cover by chain and by plate; whether a doublet is needed."""
        kinds = [each for each in sets.values() if not each["doublet"] and part in (None, *cuts[each["cut"]])]
        numbers = [
            [share * each[name] for name in ("rating", "price", "weight_lb")]
            + [share * (each.get("hindrance") == name) for name in ("chain", "plate")]
            + [each["needs_doublet"]]
            for each in kinds
        ]
        return np.array([[0] * 6, *numbers])

    top, arms, low, lower = (rows(share, part) for part, (_, share) in parts.items())
    mixes = top[:, None, None] + arms[None, :, None] + np.concatenate([low, lower])[None, None]
    outer = np.concatenate([mixes.reshape(-1, 6), rows(100)])
    outer = outer[(outer[:, 1] <= 100 * drachma) & (outer[:, 2] <= 100 * (pounds or 1000))]
    every = [outer[outer[:, 5] == 0]]
    for each in (each for each in sets.values() if each["doublet"]):
        every.append(outer + np.array([0, 100 * each["price"], 100 * each["weight_lb"], 0, 0, 0]))
        every[-1][:, 0] = np.maximum(every[-1][:, 0], 100 * each["rating"])
    suits = np.concatenate(every)
    suits = suits[(suits[:, 1] <= 100 * drachma) & (suits[:, 2] <= 100 * (pounds or 1000))]
    evasion = np.where(suits[:, 4] >= 50, 2, np.where(suits[:, 3] + suits[:, 4] >= 50, 4, 8))
    found = cheapest(suits[:, 0] // 100, evasion, suits[:, 1])

    shop = Outfitter(Size.MEDIUM, Money(100 * drachma), rules, pounds and Fraction(pounds))
    best = shop.highest_rated()
    assert (-best.rating, best.price.copper) == min((-rating, price) for rating, _, price in found)
    best = shop.safest_for(read_character({"name": "A", "skills": {"defense": 8}}, rules.book))
    left = {None: 8, "chain": 4, "plate": 2}[best.hindrance and best.hindrance.id]
    assert (harm(best.rating, left), best.price.copper) == min((harm(r, e), price) for r, e, price in found)


def test_too_many_kinds_that_none_beats_are_refused_only_where_weight_counts():
    sets = {f"kind-{n}": {"cut": "plate", "rating": 20, "price": 1 + n, "weight_lb": 400 - n} for n in range(301)}
    rules = Ruleset(book_with([read_pack({"armor": sets}, "pack")]))
    with pytest.raises(BadInput, match="at most 300 kinds"):
        Outfitter(Size.MEDIUM, Money(100), rules, Fraction(50)).highest_rated()
    assert Outfitter(Size.MEDIUM, Money(100), rules).highest_rated().rating == 20
