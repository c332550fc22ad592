"""Forms and buttons offer the right people and words, and ask before goods are destroyed."""

import re
from contextlib import closing
from pathlib import Path

import soterion.packs
from tests.support.web.servers import Table

PACK = Path(soterion.packs.__file__).with_name("example.toml")
IA = {"name": "Ia", "class": "hedge witch", "level": 4, "skills": {"spellcraft": 10}}


def read(table, address):
    with closing(table.browser()) as narrator:
        return " ".join(narrator.get(f"/tables/{table.id}/{address}").raise_for_status().text.split())


def act(table, **fields):
    with closing(table.browser()) as narrator:
        return narrator.post(f"/tables/{table.id}/act", data=fields, headers={"HX-Request": "true"})


def test_a_spell_is_aimed_at_a_foe_who_is_in_the_fight(site):
    cast = [
        IA | {"at": [5, 5]},
        {"name": "Drunk", "side": "town", "bystander": True, "health_pool": 5, "at": [30, 5]},
        {"name": "Guard", "side": "town", "tier": "easy", "at": [33, 10]},
        {"name": "Orc", "side": "foes", "tier": "easy", "at": [35, 5]},
    ]
    table = Table(site, {"map": {"width_ft": 60, "height_ft": 60}, "characters": cast}, "--pack", PACK)
    table.play("damage", target="Drunk", amount=6, nonlethal=True)
    table.play("start-fight", participants=["Ia", "Orc"], dice=[7, 2])
    assert re.findall(r"damage to (\w+)", read(table, "character?name=Ia")) == ["Orc", "Orc"]  # the dart and the burst
    form = read(table, "form?do=use&actor=Ia&ability=ember-dart")
    assert re.findall(r"checked> <span> ?(\w+)", form) == ["Orc"]


def test_clearing_away_asks_before_goods_are_lost(site):
    orc = {"name": "Orc", "side": "foes", "health_pool": 5, "gear": ["ruby"]}
    table = Table(site, {"characters": [{"name": "Ann", "gear": ["candle"]}, orc]})
    orc_id = table.get()["characters"]["Orc"]["id"]
    clearing = {"do": "dismiss", "targets[]": orc_id, "shown.fallen": "true"}
    assert "Orc got up" in act(table, **clearing).text
    table.play("damage", target="Orc", amount=99)
    assert "The fallen still have ruby" in act(table, **clearing).text
    assert "Ann still has Candle" in act(table, do="dismiss", **{"targets[]": "Ann"}).text
    table.play("loot", to_pack=True)
    assert act(table, **clearing).status_code == 204


def test_the_clock_is_not_set_from_a_time_that_has_passed(site):
    table = Table(site, {"characters": [{"name": "Ann"}]})
    assert 'name="shown.clock" value="Day 1, 08:00"' in read(table, "form?do=set-clock")
    table.play("wait", hours=24)
    answer = act(table, do="set-clock", day=1, hour=9, **{"shown.clock": "Day 1, 08:00"})
    assert (answer.status_code, table.get()["clock"]["day"]) == (409, 2)


def test_a_poison_and_a_plain_disguise_are_named_rightly(site):
    table = Table(site, {"characters": [{"name": "Ann"}, {"name": "Bo"}]})
    table.play("place-device", name="Needle", disable=20, poison={"name": "Venom", "damage": 2, "rounds": 3})
    assert "Venom (2 damage a round, for 3 rounds), resisted at" in read(table, "prepare")
    table.play("check", actor="Ann", skill="disguise", force=True, dice=[7, 7, 7])
    look = str(table.play("see-through", actor="Bo", target="Ann"))
    assert ("By the disguise's difficulty" in look, "gender" in look) == (True, False)


def test_a_fight_is_offered_against_a_hostile_bystander(site):
    people = [{"name": name, "bystander": True} for name in ("Guard", "Baker")]
    table = Table(site, {"characters": [{"name": "Ann"}, *people]})
    narrator, base = table.browser(), f"/tables/{table.id}/"
    assert "also tick whoever stands against them" in narrator.get(f"{base}form?do=start-fight").text
    assert "Start a fight" not in narrator.get(base).text
    table.play("edit", target="Guard", set={"attitude": "hostile"})
    assert "Start a fight" in narrator.get(base).text
    form = narrator.get(f"{base}form?do=start-fight").text
    ticked = [tag for tag in form.split("<input") if "participants[]" in tag and "checked" in tag.partition(">")[0]]
    assert [("Guard" in tag, "Baker" in tag) for tag in ticked] == [(False, False), (True, False)]
    assert "one side" not in form
