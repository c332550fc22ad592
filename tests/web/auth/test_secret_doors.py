"""A dungeon with its secrets gives a seat the same bytes as one without them."""

import re

from tests.support.secret_actions import DARK_DUNGEON, DUNGEON_SECRETS, TRIED_IN_THE_DUNGEON
from tests.support.web.servers import Table

BOARD = ("walls", "explored", "ground", "way?to=40,40", "way?to=35,12", "way?to=90,10")


def all_ann_can_fetch(table, phone):
    base = f"/play/{table.id}/"
    answers = [phone.get(base + page) for page in ("", "log", *(f"board/{each}" for each in BOARD))]
    answers += [table.request("GET", path, player="Ann") for path in ("", "/choices")]
    assert {each.status_code for each in answers} == {200}
    answers += [table.request("POST", "/odds", player="Ann", json=each) for each in TRIED_IN_THE_DUNGEON]
    return [re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", each.content) for each in answers]


def test_secret_doors_locks_shut_chests_pins_and_the_dark_change_no_byte(site):
    """Both are one table, so that their ids are the same: the secrets are added to it."""
    table = Table(site, DARK_DUNGEON)
    phone = table.browser("Ann")
    table.play("move", player="Ann", actor="Ann", to=[27.5, 12.5])
    before = all_ann_can_fetch(table, phone)
    for action in DUNGEON_SECRETS:
        table.play(**action)
    assert all_ann_can_fetch(table, phone) == before
    table.play("set-light", light="dim")
    assert table.play("search", player="Ann", actor="Ann", dice=[7, 7, 7])["found"] == ["Panel"]
    assert [door["name"] for door in table.get(player="Ann")["map"]["doors"]] == ["Gate", "Panel"]
