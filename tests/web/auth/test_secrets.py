"""Changing only secrets leaves what a player is sent the same."""

import re

from tests.support.web.servers import Table

ANN = {"name": "Ann", "health_pool": 50, "skills": {"axes": 9, "bluff": 4}, "weapons": ["battle axe"]}
OGRE = {"name": "Ogre", "side": "foes", "tier": "average", "health_pool": 900}
PAGES = ("", "log", "menu", "character?name=Ogre", "form?do=attack&target=Ogre", "form?do=disable", "form?do=give")
PAGES += (
    "odds?foe=Ogre",
    "odds?name=Lurker",
    "shop",
    "level",
    "sheet/file",
    "find?q=lurk",
    "find?q=pit",
    "find?q=father",
)
PROBES = [
    {"do": "check", "actor": "Ann", "skill": "bluff", "target": "Ogre", "dice": [7, 7, 7]},
    {"do": "check", "actor": "Ann", "skill": "bluff", "target": "Lurker"},
    {"do": "disable", "actor": "Ann", "device": "Pit"},
    {"do": "check", "actor": "Ann", "skill": "mechanic", "makes": "Pit", "difficulty": 15, "dice": [7, 7, 7]},
    {"do": "attack", "actor": "Ann", "target": "Ogre", "dice": [6, 6, 7]},
    {"do": "edit", "target": "Ann", "set": {"name": "Lurker"}},
]
SECRETS = {
    "ogre": {"tier": "difficult", "health_pool": 950, "skills": {"defense": 3}, "attributes": {"cognizance": 15}},
    "more": [{"name": "Lurker", "side": "foes", "tier": "hard", "hidden": True}],
    "actions": [
        {"do": "place-device", "name": "Pit", "disable": 20},
        {"do": "ask", "skill": "spot", "secret": True},
        {"do": "note", "text": "The ogre is her father", "secret": True},
        {"do": "undo"},
    ],
}


def start_fight(server, ogre=(), more=(), actions=()):
    script = [*actions, {"do": "start-fight", "dice": [8, 1]}]
    return Table(server, {"characters": [ANN, OGRE | dict(ogre), *more], "actions": script})


def sent_to_ann(table):
    sent = []
    with table.server.client() as phone:
        phone.get(f"/seat/{table.tokens['Ann']}")
        for probe in PROBES:
            sent += [table.request("GET", path, player="Ann").text for path in ("", "/log", "/choices")]
            sent += [phone.get(f"/play/{table.id}/{page}").text for page in PAGES]
            sent += [table.request("POST", path, player="Ann", json=probe).text for path in ("/odds", "/actions")]
            table.send("pass", actor="Ogre")  # so that the next probe has a slot
    # Ids differ from table to table, and so do a page's version and stamps, which are digests of what holds them.
    # The tables are also played at different times.
    differing = r'\b[cdkeg]?[0-9a-f]{12}\b|="[0-9a-f]{16}"|(time": |seconds=")[0-9]{10}\b'
    differing += r'|(?s:<span class="portrait".*?</span>)'  # a color and an emblem follow from an id
    return [re.sub(differing, "ID", text) for text in sent]


def test_a_foes_numbers_a_hidden_character_a_trap_and_secret_entries_change_nothing_for_a_player(site):
    assert sent_to_ann(start_fight(site, **SECRETS)) == sent_to_ann(start_fight(site))


def test_opened_numbers_do_reach_the_player(site):
    opened, closed = (start_fight(site, ogre).request("GET", player="Ann").text for ogre in ({"open": True}, {}))
    assert '"health": 900' in opened
    assert not re.search(r"\b900\b", closed)
