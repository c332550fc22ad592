"""Rules E, beside the cases in conformance/abilities.toml. Each number is worked by hand."""

import pytest

from soterion.dice.sources import DiceWanted, SeededDice
from soterion.errors import BadInput, Refusal
from soterion.forecast.simulation import Simulation
from soterion.formats.files.scene import read_scene
from soterion.formats.stored.tables import dump_events, dump_table, read_events, read_table
from soterion.packs.loading import book_with, example_pack, read_pack
from soterion.play.actions import read_action
from soterion.play.engine.choices import choices
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import odds
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.table import view
from soterion.rules.abilities.wording import sentence

BOOK = book_with([example_pack()])
WITCH = {"name": "Ia", "class": "hedge witch", "level": 5, "skills": {"spellcraft": 6}, "gear": ["2 healing draughts"]}
WARDEN = {"name": "Bo", "class": "road warden", "level": 5, "weapons": ["long sword"]}
ORC = {"name": "Orc", "side": "foes", "health_pool": 60}


class Table:
    def __init__(self, *characters, book=BOOK):
        self.book, self.table = book, read_scene({"characters": characters}, book).table

    def id_of(self, name):
        return name and next(who.id for who in self.table.characters if who.name == name)

    def play(self, do, player=None, *, careful=False, **fields):
        action, seat = read_action({"do": do, **fields}, self.book), self.id_of(player)
        events = decide(self.table, action, self.book, SeededDice(1), seat, careful=careful)
        self.table = replay(self.table, events)
        assert read_events(dump_events(events)) == events
        assert read_table(dump_table(self.table)) == self.table
        return entry(events, seat).fields()

    def odds(self, do, player=None, **fields):
        return odds(self.table, read_action({"do": do, **fields}, self.book), self.book, self.id_of(player))

    def __getitem__(self, name):
        return view(self.table, self.book).characters[name].fields()


def terms(breakdown):
    return {term.label: term.value for term in breakdown.terms if term.rule == "E1"}


def test_e1_each_source_of_a_bonus_is_a_term_with_its_name():
    table = Table(WARDEN | {"weapons": ["ember staff"]}, ORC | {"gear": ["hare's foot"]})
    table.play("use", actor="Bo", ability="rally", targets=["Bo"])
    table.play("condition", target="Orc", name="barkskin")
    attack = table.odds("attack", actor="Bo", target="Orc")
    assert terms(attack.bonus) == {"Heartened": 2, "Road Warden level 5": 1, "Ember Staff": 1}
    assert terms(attack.target) == {"Barkskin": 3, "Hare's Foot": 1}
    assert table.odds("attack", actor="Bo", target="Orc", aware=False).target.total == 9 + 3
    assert terms(table.odds("check", actor="Bo", skill="spot").bonus) == {"Watchful": 2}
    # 12 + 4 beats 13 by 3, and adds that to the staff's 4 and level 4's 1, less 3 of armor.
    assert table.play("attack", actor="Bo", target="Orc", dice=[4, 4, 4])["damage"] == 5
    assert table.play("start-fight", dice=[4, 5])["next"]["actor"] == "Bo"


def test_e1_armor_gives_its_bonus_only_when_it_is_worn_whole():
    book = book_with([read_pack({"armor": {"Quiet": {"like": "leather", "bonuses": {"stalk": 3}}}}, "pack")])
    table = Table(
        {"name": "A", "armor": ["quiet"]}, {"name": "B", "armor": ["quiet/jacket"], "gear": ["quiet"]}, book=book
    )
    assert [table.odds("check", actor=name, skill="stalk").bonus.total for name in "AB"] == [3, 0]


def test_e2_a_condition_prevents_what_it_says_and_the_narrator_can_overrule():
    table = Table(WITCH, ORC)
    table.play("condition", target="Ia", name="held")
    for do, fields in (("attack", {}), ("use", {"ability": "ember dart"})):
        with pytest.raises(Refusal, match="Held, which prevents attacking"):
            table.play(do, actor="Ia", target="Orc", **fields)
    with pytest.raises(Refusal, match="prevents moving"):
        table.play("leave", "Ia", actor="Ia")
    table.play("use", actor="Ia", ability="barkskin")
    assert table.play("attack", actor="Ia", target="Orc", force=True)["marks"] == ["forced"]
    assert table.play("escape", actor="Ia", dice=[6, 6, 5])["escaped"]
    table.play("condition", targets=["Ia", "Orc"], name="Paralysed")
    assert table.play("start-fight")["next"]["actor"] is None


@pytest.mark.parametrize(("bearer", "skipped"), [("Bo", 1), ("Orc", 1), ("Ia", 1)])
def test_e2_one_turn_costs_one_turn_when_the_narrator_lays_it(bearer, skipped):
    table = Table(WITCH, WARDEN, ORC)
    table.play("start-fight", dice=[8, 3, 2])
    now, acted = table.play("pass", actor="Ia")["next"], ["Ia"]
    now = table.play("condition", target=bearer, name="asleep", turns=1)["next"]
    while now["round"] <= 3:
        acted.append(now["actor"])
        now = table.play("pass", actor=now["actor"])["next"]
    assert {name: acted.count(name) for name in ("Ia", "Bo", "Orc")} == {"Ia": 3, "Bo": 3, "Orc": 3} | {
        bearer: 3 - skipped
    }


def test_e3_what_takes_nothing_is_used_out_of_turn_and_each_pool_refills_in_its_own_way():
    table = Table(WITCH, WARDEN, ORC)
    table.play("damage", targets=["Ia", "Bo"], amount=9)
    table.play("start-fight", dice=[8, 1, 2])
    used = table.play("use", "Bo", actor="Bo", ability="second wind", dice=[3])
    assert (used["healed"], used["next"]["actor"], table["Bo"]["pools"]) == (5, "Ia", {"grit": 2})
    table.play("use", actor="Ia", ability="ember dart", target="Orc")
    table.play("end-fight")
    assert (table["Bo"]["pools"], table["Ia"]["pools"]) == ({"grit": 3}, {"mana": 14})
    table.play("rest", hours=4)
    assert table["Ia"]["pools"] == {"mana": 14}
    table.play("rest", hours=4)
    assert table["Ia"]["pools"] == {"mana": 16}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"ability": "ember dart"}, "Name whom"),
        ({"ability": "ember dart", "targets": ["Orc", "Bo"]}, "at most 1, not 2"),
        ({"ability": "ember dart", "target": "Orc", "distance_ft": 61}, "out of range"),
        ({"ability": "quills"}, "has no quills to use"),
        ({"ability": "ember dart", "target": "Orc", "item": "healing draught"}, "has no ember dart"),
    ],
)
def test_e3_a_use_that_does_not_fit_is_refused(fields, why):
    with pytest.raises(Refusal, match=why):
        Table(WITCH, WARDEN, ORC).play("use", actor="Ia", **fields)


def test_e4_at_the_pages_a_player_resists_with_a_roll_of_their_own():
    table = Table(WITCH, WARDEN, ORC)
    used = table.play(
        "use", "Ia", careful=True, actor="Ia", ability="cinder burst", targets=["Bo", "Orc"], dice=[5, 5, 5]
    )
    assert (used["affected"], table["Bo"]["health"], table["Orc"]["health"] < 60) == (["Bo", "Orc"], 35, True)
    assert table.odds("answer", "Bo", actor="Bo").needed == 27 - 10
    assert table.play("answer", "Bo", actor="Bo", dice=[6, 6, 5])["damage"] == 7


def test_e4_a_player_learns_nothing_of_a_closed_foe_from_odds_or_refusals():
    def learned(foe):
        table, dart = Table(WITCH, ORC | foe), {"actor": "Ia", "ability": "ember dart", "target": "Orc"}
        with pytest.raises(DiceWanted) as wanted:
            table.play("use", "Ia", dice=[3, 4], **dart)
        result = table.play("use", "Ia", dice=[3, 7, 7, 7, 2], **dart)
        return table.odds("use", "Ia", **dart).fields(), str(wanted.value), result

    assert learned({"natural_armor": 3}) == learned({"skills": {"defense": 5}})


def test_e5_a_trigger_keeps_to_its_weapon_and_melee_and_runs_in_a_wait():
    creeper = {"name": "Vine", "side": "foes", "creature": "bramble creeper"}
    table = Table(WARDEN | {"health_pool": 90}, creeper, {"name": "Pig", "side": "foes", "creature": "quillback"})
    assert len(table.play("attack", actor="Vine", target="Bo", weapon="unarmed", dice=[7, 7, 7])["rolls"]) == 1
    assert len(table.play("attack", actor="Vine", target="Bo", dice=[7, 7, 7, 2, 3, 4])["rolls"]) == 2
    assert table["Bo"]["conditions"] == ["Snared"]
    table.play("damage", target="Vine", amount=10)
    table.play("wait", rounds=2)
    assert table["Vine"]["health"] == 36 - 10 + 2 * 3
    table.play("heal", target="Vine", amount=9)
    assert "Regrowth" not in str(table.play("wait", rounds=1))
    before = table["Bo"]["health"]
    table.play("attack", actor="Bo", target="Pig", dice=[5, 5, 5, 4])
    table.play("attack", actor="Bo", target="Pig", thrown=True, dice=[7, 7, 7])
    assert table["Bo"]["health"] == before - 4


def test_e6_goods_are_offered_and_used_up_one_at_a_time():
    table = Table(WITCH, ORC)
    offered = [each.label for each in choices(table.table, BOOK, table.id_of("Ia")) if each.action.do == "use"]
    assert offered == ["Ember Dart", "Knit Flesh", "Barkskin", "Cinder Burst", "Hail Lance", "Mend"]
    table.play("use", actor="Ia", ability="mend", item="healing draught")
    assert table["Ia"]["sheet"]["gear"] == ["healing-draught"]


def test_e7_a_class_sets_the_health_of_each_level_and_outlasts_its_pack():
    table = Table(WITCH, WARDEN)
    assert [table[name]["health_pool"] for name in ("Ia", "Bo")] == [10 + 5 * 3, 10 + 5 * 5]
    table.book = book_with([])
    assert (table["Ia"]["sheet"]["class"], table["Ia"]["pools"]) == ("hedge-witch", {})


def test_an_ability_is_put_in_a_sentence():
    assert sentence(BOOK.abilities["hail-lance"], BOOK) == (
        "For 4 mana, in a 40 ft line: the target takes 2d8+4 damage, less armor, then the target resists with Strength "
        "against 25 (on a failure, the target gains the condition Prone for 1 turn). "
        "Prone: −3 to attacks, −3 to evasion."
    )


def nested(depth):
    return [{"resist": "health", "failure": nested(depth - 1)}] if depth else []


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        ({"steps": [{"heal": 1}, {"attack": "bwo"}]}, r"abilities.x.steps: step 2: unknown skill 'bwo'"),
        (
            {"steps": [{"resist": "health", "failure": [{"condition": "dizzy"}]}]},
            "step 1: failure, step 1: unknown condition",
        ),
        ({"steps": [{"explode": 3}]}, r"abilities.x.steps\[1\]: a step needs one of"),
        ({"steps": [{"heal": 3, "damage": 2}]}, r"steps\[1\].*unknown field 'damage'"),
        ({"steps": [{"heal": "lots"}]}, r"steps\[1\].*cannot read 'lots' as dice"),
        ({"steps": [{"attack": "defense"}]}, "Defense is passive"),
        ({"steps": nested(5)}, "nested more than 4 deep"),
        ({"steps": [{"heal": 1}] * 41}, "40"),
        ({"steps": [{"heal": 1}], "targets": 51}, "50"),
        ({"steps": [{"heal": 1}], "margin": 3}, 'belong to when = "hit"'),
        ({"bonuses": {"luck": 1}}, "unknown bonus 'luck'"),
        ({}, "needs steps or bonuses"),
    ],
)
def test_a_mistake_is_named_with_its_entry_and_step(ability, message):
    with pytest.raises(BadInput, match=message):
        book_with([read_pack({"abilities": {"x": ability}}, "pack")])


def test_the_forecast_names_the_abilities_that_a_plain_tactic_leaves_out():
    table = Table(WARDEN, {"name": "Pig", "side": "foes", "creature": "quillback"})
    unused = "The abilities that Bo could use: Second Wind and Rally"
    assert Simulation(table.table, BOOK, tactics="first-standing").not_modelled[-1] == unused
    assert unused not in Simulation(table.table, BOOK, tactics="best").not_modelled
