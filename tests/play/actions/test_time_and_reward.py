"""The clock, experience, loot, and the common purse and stash."""

import pytest

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.game import Game
from soterion.rules.schema.money import Money
from tests.support.chat_table import ChatTable
from tests.support.two_characters import act, pair, refused, sheet


def play(game, do, **fields):
    return game.play({"do": do, **fields})


def carried(holder):
    return [each.name for each in holder.weapons] + [(each.name, each.quantity) for each in holder.gear]


def test_rounds_waiting_and_the_partys_rest_move_the_clock():
    game = pair()
    assert str(game.clock) == "Day 1, 08:00"
    play(game, "set-clock", day=3, hour=23, minute=59)
    play(game, "wait", rounds=7)
    play(game, "start-fight", dice=[8, 1])
    act(game, "pass")
    assert (str(game.clock), game.clock.second) == ("Day 3, 23:59", 56)
    act(game, "pass", "Bob")
    assert (str(game.clock), game.clock.second) == ("Day 4, 00:00", 4)
    play(game, "end-fight")
    play(game, "wait", hours=25, rounds=15)
    play(game, "rest")
    play(game, "rest", actor="Ann")
    assert str(game.clock) == "Day 5, 09:02"
    play(game, "set-clock", hour=6)
    assert str(game.clock) == "Day 5, 06:00"
    play(game, "undo")
    assert str(game.clock) == "Day 5, 09:02"
    with pytest.raises(BadInput, match="hour: should be at most 23"):
        play(game, "set-clock", hour=24)


def test_experience_counts_on_from_the_points_for_the_present_level():
    game = pair({"level": 4})  # 1,000 + 2,000 + 3,000 points, and 4,000 more for the fifth
    first = play(game, "award", points=3999, reason="the bridge")
    assert [line.text for line in first.lines] == [
        "Ann and Bob each gain 3,999 experience: the bridge",
        "Bob is due level 2",
    ]
    assert first.facts == {"experience": 3999}
    due = play(game, "award", points=1, targets=["Ann"]).lines[1]
    assert (due.text, due.terms.total, due.terms.terms[0].origin) == ("Ann is due level 5", 10_000, "ruling")
    assert (sheet(game).experience, sheet(game, "Bob").experience) == (10_000, 3999)


def test_a_player_needs_the_points_or_the_narrator_for_a_level():
    evening = ChatTable()
    with pytest.raises(Forbidden, match="Only the Narrator can give level 2"):
        evening.play("Ann", "edit", target="Ann", set={"level": 2})
    evening.play(None, "edit", target="Ann", set={"level": 2})
    evening.play(None, "award", points=999, targets=["Bo"])
    for player, short in (("Ann", "2,000"), ("Bo", "1")):
        with pytest.raises(Forbidden, match=f"is {short} experience short"):
            evening.play(player, "edit", target=player, set={"level": 3 if player == "Ann" else 2})
    with pytest.raises(Forbidden, match="change experience"):
        evening.play("Bo", "edit", target="Bo", set={"experience": 1000})
    evening.play(None, "award", points=1, targets=["Bo"])
    evening.play("Bo", "edit", target="Bo", set={"level": 2})
    evening.play(None, "edit", target="Cy", set={"level": 2})
    evening.play(None, "set-rulings", rulings={"experience_per_level": 0})
    with pytest.raises(Forbidden, match="Only the Narrator can give level 3"):
        evening.play("Cy", "edit", target="Cy", set={"level": 3})
    assert [who.level for who in evening.table.party] == [2, 2, 2]


def test_loot_is_shared_item_by_item():
    orc = {"name": "Orc", "side": "foes", "tier": "easy", "purse": "101 copper", "gear": ["20 arrows", "idol"]}
    game = Game([{"name": "Ann"}, {"name": "Bob"}, orc | {"armor": ["leather"], "size": "large"}])
    play(game, "damage", target="Orc", amount=500)
    with pytest.raises(Refusal, match="Orc has no idol"):
        play(game, "loot", shares=[{"item": "idol", "to": "Ann"}, {"item": "idol", "to": "Bob"}])
    shares = [
        {"item": "sword", "to": "Ann"},
        {"item": "5 arrows", "to": "Bob"},
        {"item": "idol", "to": "Bob", "owner": "Orc"},
    ]
    found = play(game, "loot", shares=shares, to_pack=True).facts["treasure"]
    assert found == "1.01 drachma, sword, Arrow ×20, idol, Leather"
    assert [(carried(sheet(game, name)), sheet(game, name).purse.copper) for name in ("Ann", "Bob", "Orc")] == [
        (["sword"], 51),
        ([("arrow", 5), ("idol", 1)], 50),
        ([], 0),
    ]
    assert carried(game.common) == [("leather", 1), ("arrow", 15)]
    act(game, "take", item="leather")
    assert sheet(game).gear[0].size == "large"


def test_the_common_purse_and_pack_survive_a_save(tmp_path):
    game = pair({"purse": 10, "gear": ["3 arrows"]})
    play(game, "treasure", amount="5 copper", items=["short bow", "4 arrows"], item="ruby", price=50)
    act(game, "stash", amount=4, item="2 arrows")
    play(game, "wait", hours=2)
    game.save(tmp_path / "saved.toml")
    game = Game.open(tmp_path / "saved.toml")
    assert (carried(game.common), str(game.clock)) == (["Short bow", ("arrow", 6), ("ruby", 1)], "Day 1, 10:00")
    refused(game, "The common purse has only 4.05 drachma", "take", amount=5)
    refused(game, "Ann has only 6 drachma", "stash", amount=7)
    refused(game, "The common stash has only 6 of Arrow", "take", item="arrow", quantity=7)
    act(game, "take", "Bob", item="ruby")
    act(game, "sell", "Bob", item="ruby")
    play(game, "split-purse")
    assert [sheet(game).purse, sheet(game, "Bob").purse, game.common.purse] == [Money(803), Money(2702), Money(0)]


def test_a_player_takes_only_for_themselves():
    evening = ChatTable()
    evening.play(None, "treasure", amount=9)
    for do, fields in (("take", {}), ("take", {"actor": "Bo"}), ("treasure", {}), ("split-purse", {})):
        with pytest.raises(Forbidden):
            evening.play("Ann", do, amount=1, **fields)
    seen = evening.play("Ann", "take", actor="Ann", amount=2)
    assert seen["Cy"].lines[0].text == "Ann takes 2 drachma from the common purse"
