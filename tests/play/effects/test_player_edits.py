"""A seat gains nothing that the Narrator did not give."""

import pytest

from soterion.errors import Forbidden, Refusal
from tests.support.seated_table import SeatedTable

SWORD = {"name": "sword", "group": "one-handed-swords", "damage": 8}
BOW = {"name": "Short bow", "group": "bow", "damage": 5, "ammunition": "arrow"}
ARROWS = {"name": "arrow", "quantity": 5}
CY = {
    "name": "Cy",
    "level": 2,
    "skills": {"climb": 10, "spot": 8},
    "weapons": [SWORD, BOW],
    "gear": [ARROWS],
    "purse": 100,
}


def edit(evening, **fields):
    return [line.text for line in evening.play("Cy", reader="Cy", do="edit", target="Cy", set=fields).lines]


@pytest.mark.parametrize(
    "gain",
    [
        {"weapons": [SWORD, BOW, {"name": "javelin", "count": 0, "price": 1_000_000}]},
        {"weapons": [SWORD | {"damage": 150}, BOW]},
        {"weapons": [SWORD | {"price": 9000}, BOW]},
        {"weapons": [SWORD, BOW | {"ammunition": None}]},
        {"armor": [{"name": "knights-plate", "price": 0}]},
        {"gear": [ARROWS, {"name": "plate", "price": 0}]},
        {"gear": [ARROWS, {"name": "Gem", "price": 1}]},
        {"gear": [ARROWS | {"quantity": 6}]},
        {"gear": []},
        {"attributes": {"health": 200}},
        {"modifiers": {"agility": 9}},
        {"initiative": 9},
        {"size": "huge"},
        {"health_pool": 19},
        {"level": 3, "health_pool": 23},
        {"level": 4},
        {"skills": {"climb": 11}},
        {"level": 3, "skills": {"climb": 17}},
        {"skills": {"climb": 0, "bow": 10}},
    ],
    ids=str,
)
def test_a_gain_is_forbidden(gain):
    # Cy has spent the 12 points of level 2: 18 ranks, less the 6 that anyone starts with. The pool is 10 + 2 × 4.
    with pytest.raises(Forbidden, match="Only the Narrator can"):
        edit(SeatedTable(CY), **gain)


def test_what_is_allowed_is_logged_as_before_and_after():
    changes = {"level": 3, "skills": {"climb": 16}, "weapons": [BOW], "gear": [ARROWS | {"quantity": 0}, "Old map"]}
    assert edit(SeatedTable(CY | {"experience": 100_000}), **changes)[0].split("; ") == [
        "Cy: level 2 → 3",
        "Health Pool 18 → 22",
        "Climb 10 → 16",
        "Arrow quantity 5 → 0",
        "gains Old map",
        "loses sword (damage 8)",
        "Short bow place off-hand → hand",
    ]


@pytest.mark.parametrize("rulings", [{}, {"experience_per_level": 0}])
def test_no_level_is_taken_where_no_experience_was_awarded(rulings):
    with pytest.raises(Forbidden, match="Only the Narrator can give level 3"):
        edit(SeatedTable(CY, rulings=rulings), level=3)


def test_a_player_does_not_name_their_own_price_for_ammunition():
    evening = SeatedTable(CY | {"weapons": [BOW | {"ammunition": "fire dart"}]})
    with pytest.raises(Forbidden, match="it is ammunition"):
        evening.play("Cy", do="buy", actor="Cy", item="fire dart", quantity=99, price=0)


def test_the_narrators_edit_of_a_weapon_says_what_changed():
    read = SeatedTable(CY).play(do="edit", target="Cy", set={"weapons": [SWORD | {"damage": 150}, BOW]})
    assert read.lines[0].text == "Cy: sword damage 8 → 150"


@pytest.mark.parametrize("trouble", [{"do": "start-fight"}, {"do": "damage", "target": "Cy", "amount": 30}], ids=str)
def test_in_a_fight_or_while_down_only_the_name_and_notes_change_and_nothing_is_bought(trouble):
    evening = SeatedTable(CY)
    evening.play(**trouble)
    with pytest.raises(Forbidden, match="In a fight, or while down"):
        edit(evening, level=3)
    for do in ("buy", "sell"):
        with pytest.raises((Refusal, Forbidden), match=r"In a fight|cannot act"):
            evening.play("Cy", do=do, actor="Cy", item="arrow")
    assert edit(evening, notes="Ouch") == ["Cy: notes changed"]
