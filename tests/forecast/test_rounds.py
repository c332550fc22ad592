"""Each row of the Odds page, played in a fight."""

from fractions import Fraction

import pytest

from soterion import Game
from soterion.errors import Refusal
from soterion.forecast.odds_charts import options_chart
from soterion.packs.loading import book_with, built_in, read_pack
from soterion.rules.characters.character import read_character
from soterion.rules.schema.book import Ruleset
from tests.support.two_characters import FUMBLE, act, odds, sheet

SKILLS = {"axes": 10, "small-weapons": 9, "two-weapons": 5, "second-attack": 6, "bow": 12, "rapid-shot": 9}


def table(weapons, arrows=None, **rulings):
    gear = [] if arrows is None else [{"name": "arrow", "quantity": arrows}]
    ann = {"name": "Ann", "skills": SKILLS, "weapons": weapons, "gear": gear}
    return Game([ann, {"name": "Bob", "side": "foes", "tier": "average"}], rulings=rulings, seed=1)


def chart(game, **rulings):
    rules = Ruleset(built_in())
    return options_chart(sheet(game), sheet(game, "Bob"), Ruleset(rules.book, rules.rulings.but(**rulings)))


def rows(game, **rulings):
    return {bar.label: bar.value for bar in chart(game, **rulings).bars}


def played(game, weapon):
    """The deeds of a round that opens with a weapon, and the damage to expect from them."""
    game.play({"do": "start-fight", "participants": ["Ann"]})
    seen, named = [], {"weapon": weapon}
    while game.next.round == 1:
        seen.append(odds(game, "attack", target="Bob", **named))
        act(game, "attack", target="Bob", dice=FUMBLE, **named)
        named = {}
    return [each.deed.partition(" with ")[2] for each in seen], sum(each.expected_damage for each in seen)


@pytest.mark.parametrize(
    ("weapons", "arrows", "label", "used"),
    [
        (["battle axe", "short bow"], 9, "2 attacks with Battle axe", ["Battle axe"] * 2),
        (["battle axe", "short bow"], 9, "2 attacks with Short bow", ["Short bow"] * 2),
        (
            ["battle axe", "sap"],
            9,
            "2 attacks with Battle axe and one with Sap",
            ["Battle axe", "Sap", "Battle axe"],
        ),
        (["short bow"], 1, "One attack with Short bow", ["Short bow"]),
        ([{"name": "javelin", "count": 1}], None, "One attack with Javelin", ["Javelin"]),
    ],
)
def test_a_row_is_the_round_that_a_fight_plays(weapons, arrows, label, used):
    game = table(weapons, arrows)
    shown = {name.casefold(): value for name, value in rows(game).items()}[label.casefold()]
    deeds, damage = played(game, used[0])
    assert ([each.casefold() for each in deeds], damage) == ([each.casefold() for each in used], shown)


def test_a_stowed_weapon_is_drawn_first():
    game = table(["battle axe", {"name": "Short bow", "place": "stowed"}], 9)
    shown = rows(game)["2 attacks with Short bow (draw it first)"]
    act(game, "draw", weapon="Short bow")
    assert played(game, "Short bow")[1] == shown


def test_a_rapid_shot_has_the_arrows_that_are_left_and_is_absent_where_refused():
    game, strict = table(["short bow"], 3), table(["short bow"], 3, rapid_shot_fewer=False)
    volley = odds(game, "rapid-shot", targets=["Bob"] * 3)
    assert rows(game)["Rapid Shot of 3 with Short bow, once laid out"] == volley.expected_damage
    with pytest.raises(Refusal):
        odds(strict, "rapid-shot", targets=["Bob"] * 3)
    assert list(rows(strict, rapid_shot_fewer=False)) == ["2 attacks with Short bow", "3 attacks with bare hands"]


def test_a_bow_without_arrows_is_not_offered_and_uncounted_ones_are_said_to_be():
    empty = table(["short bow"], 0)
    assert list(rows(empty)) == ["2 attacks with bare hands"]
    assert chart(empty).note == "There are no shots left for Short bow."
    assert "not counted" in chart(table(["short bow"])).note


def test_the_dead_the_departed_and_a_namesake_can_still_be_compared():
    game = table(["battle axe"])
    well = rows(game)
    game.play({"do": "damage", "target": "Ann", "amount": 500})
    act(game, "leave", "Bob")
    assert rows(game) == well
    twin = options_chart(sheet(game), sheet(game, "Bob").but(name="Ann"), Ruleset(built_in()))
    assert [bar.value for bar in twin.bars] == list(well.values())


def test_a_sheet_with_very_many_weapons_says_that_not_all_are_compared():
    # Each way has an action, an off-hand and a second attack, so 34 of them reach 100.
    many = chart(table([{"name": f"axe {number}", "group": "axes", "damage": 5} for number in range(60)]))
    assert (len(many.bars), many.note) == (34, "There are more ways to attack than can be compared here.")


def test_a_flaming_sword_a_spell_and_bare_hands_are_compared():
    abilities = {
        "Flame": {"when": "hit", "weapon": "brand", "steps": [{"damage": "2d8"}]},
        "Blast": {"cost": {"mana": 2}, "steps": [{"damage": "1d8+99"}]},
        "Too dear": {"cost": {"mana": 3}, "steps": [{"damage": 9}]},
        "Mend": {"steps": [{"heal": 9}]},
    }
    rules = Ruleset(book_with([read_pack({"abilities": abilities}, "pack")]))
    swords = [{"name": name, "group": "one-handed-swords", "damage": 6} for name in ("sword", "brand")]
    ann = {"name": "Ann", "skills": {"one-handed-swords": 9}, "weapons": swords, "abilities": list(abilities)}
    ann, bob = (
        read_character(each | {"pools": {"mana": 2}}, rules.book) for each in (ann, {"name": "Bob", "health_pool": 106})
    )
    sword, brand, fists, blast = options_chart(ann, bob, rules).bars
    assert brand.value - sword.value == 9 * Fraction(511, 512)  # only a fumble misses
    assert fists.label == "One attack with bare hands"
    assert (blast.label, blast.value, blast.note, blast.marked) == ("Blast (2 mana)", 103.5, "drops 25%", True)
