"""Timing requests, and reading a server's processor time."""

from itertools import count
from time import perf_counter

# It ends as it began, so its entries can be repeated into a log of any length.
LOOP = {
    "characters": [{"name": "Ann", "skills": {"bluff": 4}}, {"name": "Ogre", "side": "foes", "tier": "average"}],
    "actions": [
        {"do": "attack", "actor": "Ogre", "target": "Ann", "dice": [2, 2, 3], "modifier": 5},
        {"do": "heal", "target": "Ann", "amount": 14},
        {"do": "check", "actor": "Ann", "skill": "bluff", "secret": True},
        {"do": "note", "text": "Dusk falls."},
    ],
}


def jobs(table, stack):
    narrator, phone, ids = table.browser(), table.browser("Ann"), count()
    stack.callback(narrator.close)
    stack.callback(phone.close)
    return {
        "an action": lambda: table.play("check", actor="Ann", skill="bluff", id=str(next(ids))),
        "an undo": lambda: table.play("undo"),
        "the Narrator's page": lambda: narrator.get(f"/tables/{table.id}/").raise_for_status(),
        "a player's page": lambda: phone.get(f"/play/{table.id}/").raise_for_status(),
    }


def milliseconds(job):
    start = perf_counter()
    job()
    return 1000 * (perf_counter() - start)


def processor_seconds(server):
    return sum(each.cpu_times().user + each.cpu_times().system for each in server.processes())
