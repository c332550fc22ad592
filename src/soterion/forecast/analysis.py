"""Exact odds as rows of bars, for a page or a terminal to draw."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, takewhile

from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance, chance_of_total, percent
from soterion.dice.rolls import FIRST_DICE, ExtraDice
from soterion.forecast.rounds import Way, plain_round, ways
from soterion.names import listed
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import vitals
from soterion.rules.combat.attacks import Strike, plain_target_number, reach_of
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Reach

_TOTALS_DRAWN = range(3, 41)
_TOTALS_FOLLOWED = 120  # how far a chain of extra dice is followed before the rest is lumped together
_ATTACKS_COMPARED = 100  # each is played, so a sheet with scores of weapons and claws would hold up the server

Odds = dict[int, Fraction]


@dataclass(frozen=True)
class Bar:
    label: str
    value: Fraction
    text: str
    marked: bool = False
    note: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]
    note: str = ""

    @property
    def has_marks(self) -> bool:
        return any(bar.marked for bar in self.bars)

    @property
    def top(self) -> Fraction:
        return max(bar.value for bar in self.bars) or Fraction(1)

    def fields(self) -> dict[str, object]:
        bars = [{"label": b.label, "value": str(b.value), "marked": b.marked, "note": b.note} for b in self.bars]
        return {"title": self.title, "bars": bars} | ({"note": self.note} if self.note else {})


def _share(label: object, share: Fraction, *, marked: bool) -> Bar:
    return Bar(str(label), share, f"{float(share):.1%}", marked)


def _fair(total: int, extra: ExtraDice) -> Fraction:
    """The chance of a total that is no fumble."""
    return chance_of_total(total, extra) - FUMBLE_CHANCE * (total == FUMBLE_TOTAL)


def roll_chart(needed: int, extra: ExtraDice) -> Chart:
    """The totals, with those that succeed marked. The last bar holds all the higher ones."""
    last = max(_TOTALS_DRAWN[-1], min(needed, 48))
    bars = [
        _share(total, share, marked=total >= needed and bool(_fair(total, extra)))
        for total in range(_TOTALS_DRAWN[0], last)
        if (share := chance_of_total(total, extra))
    ]
    if rest := chance(last, extra):
        bars.append(_share(f"{last}+", rest, marked=last >= needed))
    needs = f"The roll needs {needed}" if needed > FIRST_DICE else "Only a fumble fails"
    return Chart(f"{needs}: {percent(chance(needed, extra))}", bars)


def _damage_odds(strike: Strike, most: int) -> Odds:
    """By damage, where `most` stands for that much or more."""
    odds: Odds = defaultdict(Fraction, {0: FUMBLE_CHANCE})
    totals = list(takewhile(lambda t: strike.damage_at(t) < most and chance(t, strike.contest.extra), count(1)))
    for total in totals:
        odds[strike.damage_at(total)] += _fair(total, strike.contest.extra)
    odds[most] += chance(len(totals) + 1, strike.contest.extra)
    return {damage: share for damage, share in sorted(odds.items()) if share}


def damage_chart(strike: Strike, target: Character, rules: Ruleset) -> Chart:
    """A blow that drops the target is marked."""
    most, drop = strike.damage_at(_TOTALS_DRAWN[-1]), _drops_at(target, rules)
    odds = _damage_odds(strike, max(1, most))
    bars = [
        _share(f"{damage}{'+' * (damage >= max(1, most))}", odds.get(damage, Fraction(0)), marked=damage >= drop)
        for damage in dict.fromkeys([0, *range(min(filter(None, odds), default=0), max(odds) + 1)])
    ]
    mean = f"{float(strike.expected_damage):.1f} damage on average"
    return Chart(f"{strike.contest.deed} against {target.name}: {mean}", bars)


def _drops_at(target: Character, rules: Ruleset, *, critical: bool = False) -> int:
    now = vitals(target, rules)
    return next(n for n in count(1) if not now.hurt(n, rules.rulings, critical=critical).awake(rules.rulings))


def drop_chance(strikes: list[Strike], target: Character, rules: Ruleset, *, critical: bool = False) -> Fraction | None:
    """That these strikes together drop the target. None where chained dice would have to be followed too far."""
    enough = _drops_at(target, rules, critical=critical)
    if any(each.contest.extra is ExtraDice.CHAIN and each.damage_at(_TOTALS_FOLLOWED) < enough for each in strikes):
        return None
    so_far: Odds = {0: Fraction(1)}
    for strike in strikes:
        before, so_far = so_far, defaultdict(Fraction)
        for damage, share in _damage_odds(strike, enough).items():
            for dealt, earlier in before.items():
                so_far[min(enough, dealt + damage)] += earlier * share
    return so_far.get(enough, Fraction(0))


def _mean(strikes: list[Strike]) -> Fraction:
    return sum((each.expected_damage for each in strikes), Fraction(0))


def options_chart(who: Character, target: Character, rules: Ruleset) -> Chart:
    """One round of each way to attack. The best is marked."""
    options: list[tuple[Way, list[Strike], Fraction]] = []
    notes = _ammunition_notes(who, rules)
    for way in ways(who, target, rules):
        if sum(len(strikes) for _, strikes, _ in options) >= _ATTACKS_COMPARED:
            notes.append("There are more ways to attack than can be compared here.")
            break
        options.append((way, strikes := way.strikes(rules), _mean(strikes)))
    best, bars = max(mean for *_, mean in options), []
    for way, strikes, mean in options:
        drop = drop_chance(strikes, target, rules, critical=way.critical)
        note = f"first hits {percent(strikes[0].contest.chance)}" + ("" if drop is None else f", drops {percent(drop)}")
        bars.append(Bar(way.label, mean, f"{float(mean):.1f}", mean == best, note))
    return Chart(f"{who.name}'s damage a round against {target.name}", bars, " ".join(notes))


def _ammunition_notes(who: Character, rules: Ruleset) -> list[str]:
    shots = {
        each.name: shots_left(who, each, rules) for each in who.weapons if reach_of(each, rules) is not Reach.MELEE
    }
    notes = {0: "There are no shots left for {}.", None: "Shots with {} are not counted, so they never run out."}
    named = {note: [name for name, left in shots.items() if left == number] for number, note in notes.items()}
    return [note.format(listed(names)) for note, names in named.items() if names]


def suits_chart(who: Character, foe: Character, rules: Ruleset) -> Chart:
    """What one round of the foe's attacks does in each suit. The safest is marked."""
    book = rules.book
    doublet = [Item(name=each.id) for each in book.wearables.values() if each.set.doublet][:1]
    suits = {"As dressed": who.armor, "No armor": ()} | {
        each.name: (*doublet[: each.set.needs_doublet], Item(name=each.id))
        for each in book.wearables.values()
        if each.pieces
    }
    attacks = plain_round(foe, who, rules)
    harm = {label: _mean(attacks.strikes(rules, armor=suit)) for label, suit in suits.items()}
    bars = []
    for label, suit in suits.items():
        number, price = plain_target_number(who.but(armor=suit), rules).total, Suit.of(suit, who.size, rules).price
        note = f"target {number}, {price.drachma} drachma"
        bars.append(Bar(label, harm[label], f"{float(harm[label]):.1f}", harm[label] == min(harm.values()), note))
    return Chart(f"{foe.name}'s damage a round against {who.name}", bars)


@dataclass(frozen=True)
class Matchup:
    roll: Chart
    damage: Chart
    options: Chart
    suits: Chart

    @staticmethod
    def of(who: Character, foe: Character, rules: Ruleset) -> "Matchup":
        first = plain_round(who, foe, rules).strikes(rules)[0]
        return Matchup(
            roll_chart(first.contest.needed, first.contest.extra),
            damage_chart(first, foe, rules),
            options_chart(who, foe, rules),
            suits_chart(who, foe, rules),
        )
