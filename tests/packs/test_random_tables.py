"""Reading and checking a pack's random tables."""

import pytest

from soterion.packs.loading import book_with, built_in, find_mistakes, read_pack
from soterion.rules.schema.money import Money
from soterion.rules.schema.random_tables import RolledMoney
from soterion.rules.schema.table_lines import read_lines, write_line


def read(entries):
    return book_with([read_pack({"tables": {"Road": {"entries": entries}}}, "p")]).tables["road"].entries


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("Rain\r\n\r\n  3x Sun \n• Fog", [("Rain", 1), ("Sun", 3), ("Fog", 1)]),
        ("1. Rain\n2. Sun\n3) Fog", [("Rain", 1), ("Sun", 1), ("Fog", 1)]),
        ("01–60\tRain\n61 Sun\n62 - 00 | Fog", [("Rain", 60), ("Sun", 1), ("Fog", 39)]),
        ("3 wolves\n2 bears\nWarning: ice", [("3 wolves", 1), ("2 bears", 1), ("Warning: ice", 1)]),
    ],
)
def test_pasted_lists_keep_their_words_and_weights(lines, wanted):
    assert [(each["text"], each.get("weight", 1)) for each in read_lines(lines)] == wanted


def test_awkward_text_comes_back_from_its_line():
    texts = ["1. One", "2. Two", "3x4 planks", "2x nails", "- dash", "Money: none", "This | that", "Table"]
    for weight in (1, 2):
        found = read_lines("\n".join(write_line(text, weight) for text in texts))
        assert [(each["text"], each.get("weight", 1)) for each in found] == [(text, weight) for text in texts]


def test_a_line_gives_what_its_fields_would():
    (entry,) = read("2x Thugs | Creature: EASY | count: d4 | unarmed | goods: 2d6 Arrows, ring @ 1,200; knife x2")
    assert (entry.weight, entry.text, entry.creature, entry.count, entry.unarmed) == (2, "Thugs", "easy", "1d4", True)
    assert entry.goods == ("arrow x2d6", "ring @ 1,200", "knife x2")


@pytest.mark.parametrize(
    ("typed", "dice", "unit"),
    [
        ("2d6", "2d6", "1"),
        ("2D6 Silver", "2d6", "1 silver"),
        ("(1d4+1) × 10 dr", "1d4+1", "10"),
        ("5 drachma", "1", "5"),
    ],
)
def test_money_may_be_rolled(typed, dice, unit):
    money = RolledMoney.read(typed)
    assert (str(money.times), money.unit) == (dice, Money.read(unit))


CHAIN = {f"t{n}": [{"table": f"t{n + 1}"}] for n in range(5)} | {"t5": ["End"]}


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (
            {"a": ["x", {"table": "b"}], "b": [{"table": "a"}]},
            "tables.b.entries[1].table: leads in a circle, A → B → A",
        ),
        ({"valuables": [{"table": "loot"}]}, "leads in a circle, Valuables → Loot → Valuables"),
        (CHAIN, "tables.t4.entries[1].table: a roll may go through at most 5 tables"),
        (dict(reversed(CHAIN.items())), "tables.t0.entries[1].table: a roll may go through at most 5 tables"),
        ({"a": ["x", {"table": "lot"}]}, "tables.a.entries[2].table: unknown table 'lot'; did you mean 'loot'?"),
        ({"a": [{"creature": "yeti"}]}, "tables.a.entries[1].creature: unknown tier or creature 'yeti'"),
        ({"a": [{"goods": ["knif"]}]}, "tables.a.entries[1].goods: 'knif' is not listed"),
        ({"a": [{"money": "2d6 beans"}]}, "tables.a.entries[1].money: unknown coin 'beans'"),
        ({"a": [{"creature": "easy", "count": "3d100"}]}, "tables.a.entries[1].count: should be a number or dice"),
        ({"a": [{"text": "x", "weight": 0}]}, "tables.a.entries[1].weight: should be at least 1"),
        ({"a": [{"text": "x", "weight": 501}] * 2}, "tables.a.entries: the weights add up to 1,002"),
        ({"a": ["x"] * 501}, "tables.a.entries: has more than the limit of 500"),
        ({"a": []}, "tables.a.entries: needs at least 1"),
        ({"a": [{"weight": 2}]}, "tables.a.entries[1]: gives nothing"),
        ({"a": "1-2 x\n4-6 y"}, "tables.a.entries: line 2: should start with 3"),
        ({"a": "x\ny | mony: 3"}, "tables.a.entries: line 2: unknown part 'mony'"),
    ],
)
def test_a_mistake_is_named_with_its_place(tables, message):
    (found,) = find_mistakes({"tables": {key: {"entries": each} for key, each in tables.items()}}, "p")
    assert message in found


def test_the_built_in_tables_pass_a_pack_s_checks_and_use_common_dice():
    tables = built_in().tables
    copies = {key: {"entries": each.stored()["entries"]} for key, each in tables.items()}
    checked = book_with([read_pack({"tables": copies}, "p")]).tables
    assert [(it.table, it.creature) for each in checked.values() for it in each.entries] == [
        (it.table, it.creature) for each in tables.values() for it in each.entries
    ]
    assert {each.sides for each in tables.values()} <= {8, 12, 20, 100}
