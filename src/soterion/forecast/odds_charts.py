"""Bar charts of exact odds, for a page or a terminal to draw."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count, islice
from math import ceil

from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance, chance_of_total, percent
from soterion.dice.rolls import FIRST_DICE, ExtraDice
from soterion.forecast.attack_options import AbilityWay, list_ability_ways, list_ways, plan_plain_round
from soterion.names import listed
from soterion.rules.abilities import strike_odds
from soterion.rules.abilities.odds import TooManyWays, drop_chance, outlook
from soterion.rules.abilities.rolls import Casting
from soterion.rules.abilities.strike_odds import PlannedStrike
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake, vitals
from soterion.rules.combat.attacks import plain_target_number, reach_of
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Reach

_TOTALS_DRAWN = range(3, 41)
_ATTACKS_COMPARED = 100  # each is played, so a sheet with scores of weapons and claws would hold up the server
_TOO_MANY = "There are more ways to attack than can be compared here."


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
        return max((bar.value for bar in self.bars), default=None) or Fraction(1)

    def fields(self) -> dict[str, object]:
        bars = [{"label": b.label, "value": str(b.value), "marked": b.marked, "note": b.note} for b in self.bars]
        return {"title": self.title, "bars": bars} | ({"note": self.note} if self.note else {})


def _make_chance_bar(label: object, share: Fraction, *, marked: bool) -> Bar:
    return Bar(str(label), share, f"{float(share):.1%}", marked)


def _find_chance_without_fumble(total: int, extra: ExtraDice) -> Fraction:
    """Return the chance of a total, not counting the fumble."""
    return chance_of_total(total, extra) - FUMBLE_CHANCE * (total == FUMBLE_TOTAL)


def roll_chart(needed: int, extra: ExtraDice) -> Chart:
    """Chart the totals of a roll, marking those that succeed. The last bar holds all higher totals."""
    last = max(_TOTALS_DRAWN[-1], min(needed, 48))
    bars = [
        _make_chance_bar(total, share, marked=total >= needed and bool(_find_chance_without_fumble(total, extra)))
        for total in range(_TOTALS_DRAWN[0], last)
        if (share := chance_of_total(total, extra))
    ]
    if rest := chance(last, extra):
        bars.append(_make_chance_bar(f"{last}+", rest, marked=last >= needed))
    needs = f"The roll needs {needed}" if needed > FIRST_DICE else "Only a fumble fails"
    return Chart(f"{needs}: {percent(chance(needed, extra))}", bars)


def damage_chart(planned: PlannedStrike, rules: Ruleset) -> Chart:
    """Chart the damage of one attack and its triggers, marking amounts that drop the target."""
    strike, target = planned.strike, planned.target
    title = f"{strike.contest.deed} against {target.name}"
    try:
        mean, dealt = strike_odds.expected_damage([planned], rules), strike_odds.damage_distribution(planned, rules)
    except TooManyWays:
        alone = damage_chart(replace(planned, strike=replace(strike, weapon=None)), rules)
        return replace(alone, title=f"{alone.title}, without its triggers")
    most = max(1, strike.damage_at(_TOTALS_DRAWN[-1]) + ceil(mean - strike.expected_damage))
    odds, drop = dealt.at_most(most).chances(), _find_damage_to_drop(target, rules)
    bars = [
        _make_chance_bar(
            f"{damage}{'+' if damage >= most else ''}", odds.get(damage, Fraction(0)), marked=damage >= drop
        )
        for damage in dict.fromkeys([0, *range(min(filter(None, odds), default=0), max(odds) + 1)])
    ]
    return Chart(f"{title}: {float(mean):.1f} damage on average", bars)


def _find_damage_to_drop(target: Character, rules: Ruleset) -> int:
    now = vitals(target, rules)
    return next(n for n in count(1) if not now.hurt(n, rules.rulings).awake(rules.rulings))


def _describe_drop_chance(work_out: Callable[[], Fraction], target: Character, rules: Ruleset) -> str:
    """Describe the chance of dropping the target, unless it is already down or that takes too long to compute."""
    if not is_awake(target, rules):
        return ""
    try:
        drop = work_out()
    except TooManyWays:
        return ""
    # Chained dice are followed only so far, so a tiny chance may have been missed.
    return f"drops {percent(drop)}" if drop or not rules.rulings.extra_dice_chain else ""


def _make_damage_bar(label: str, mean: Fraction, *notes: str) -> Bar:
    return Bar(label, mean, f"{float(mean):.1f}", note=", ".join(filter(None, notes)))


def _make_weapon_bar(label: str, strikes: list[PlannedStrike], rules: Ruleset) -> Bar:
    mean, first = strike_odds.expected_damage(strikes, rules), strikes[0]
    drops = _describe_drop_chance(lambda: strike_odds.drop_chance(strikes, rules), first.target, rules)
    return _make_damage_bar(label, mean, f"first hits {percent(first.strike.contest.chance)}", drops)


def _make_ability_bar(way: AbilityWay, rules: Ruleset) -> Bar:
    use = Casting(way.ability.name, rules), way.ability.steps, way.user, way.target
    likely = outlook(*use)
    chances = (f"{label} {percent(share)}" for label, share in likely.outcomes.items())
    drops = _describe_drop_chance(lambda: drop_chance(*use), way.target, rules) if likely.damage else ""
    return _make_damage_bar(way.label, likely.damage, *chances, drops)


def options_chart(who: Character, target: Character, rules: Ruleset) -> Chart:
    """Chart one round's damage for each way to attack, marking the best."""
    notes, attacks = _list_ammunition_notes(who, rules), 0
    options: list[tuple[str, Callable[[], Bar]]] = []
    for way in list_ways(who, target, rules):
        if attacks >= _ATTACKS_COMPARED:
            notes.append(_TOO_MANY)
            break
        attacks += len(strikes := way.strikes(rules))
        options.append((way.label, partial(_make_weapon_bar, way.label, strikes, rules)))
    uses = list(islice(list_ability_ways(who, target, rules), _ATTACKS_COMPARED + 1))
    if len(uses) > _ATTACKS_COMPARED:
        notes.append(_TOO_MANY)
    options += [(use.label, partial(_make_ability_bar, use, rules)) for use in uses[:_ATTACKS_COMPARED]]
    title = f"{who.name}'s damage a round against {target.name}"
    return _compare_options(title, options, max, list(dict.fromkeys(notes)))


def _compare_options(
    title: str,
    options: list[tuple[str, Callable[[], Bar]]],
    best: Callable[[list[Fraction]], Fraction],
    notes: list[str],
) -> Chart:
    """Compute each option's bar and mark the best. Options that take too long are named in the note."""
    bars, left_out = [], []
    for label, work_out in options:
        try:
            bars.append(work_out())
        except TooManyWays:
            left_out.append(label)
    if left_out:
        notes = [*notes, f"These can go too many ways to be worked out: {listed(left_out)}."]
    top = best([bar.value for bar in bars]) if bars else None
    return Chart(title, [replace(bar, marked=bar.value == top) for bar in bars], " ".join(notes))


def _list_ammunition_notes(who: Character, rules: Ruleset) -> list[str]:
    shots = {
        each.name: shots_left(who, each, rules) for each in who.weapons if reach_of(each, rules) is not Reach.MELEE
    }
    notes = {0: "There are no shots left for {}.", None: "Shots with {} are not counted, so they never run out."}
    named = {note: [name for name, left in shots.items() if left == number] for number, note in notes.items()}
    return [note.format(listed(names)) for note, names in named.items() if names]


def suits_chart(who: Character, foe: Character, rules: Ruleset) -> Chart:
    """Chart the damage of one round of the foe's attacks in each suit of armor, marking the safest."""
    book = rules.book
    doublet = [Item(name=each.id) for each in book.wearables.values() if each.set.doublet][:1]
    suits = {"As dressed": who.armor, "No armor": ()} | {
        each.name: (*doublet[: each.set.needs_doublet], Item(name=each.id))
        for each in book.wearables.values()
        if each.pieces
    }
    attacks = plan_plain_round(foe, who, rules)

    def make_suit_bar(label: str, suit: tuple[Item, ...]) -> Bar:
        harm = strike_odds.expected_damage(attacks.strikes(rules, armor=suit), rules)
        number, price = plain_target_number(who.but(armor=suit), rules).total, Suit.of(suit, who.size, rules).price
        return _make_damage_bar(label, harm, f"target {number}", str(price))

    title = f"{foe.name}'s damage a round against {who.name}"
    return _compare_options(
        title, [(label, partial(make_suit_bar, label, suit)) for label, suit in suits.items()], min, []
    )


@dataclass(frozen=True)
class Matchup:
    roll: Chart
    damage: Chart
    options: Chart
    suits: Chart

    @staticmethod
    def of(who: Character, foe: Character, rules: Ruleset) -> "Matchup":
        first = plan_plain_round(who, foe, rules).strikes(rules)[0]
        return Matchup(
            roll_chart(first.strike.contest.needed, first.strike.contest.extra),
            damage_chart(first, rules),
            options_chart(who, foe, rules),
            suits_chart(who, foe, rules),
        )
