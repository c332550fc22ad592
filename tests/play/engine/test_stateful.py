"""Random evenings, legal and illegal, under random rulings."""

import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from soterion.dice.sources import SeededDice
from soterion.documents import write_document
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.files.scene import Scene, dump_scenario, open_scene, read_scene
from soterion.formats.stored.tables import dump_events, dump_table, read_events, read_table
from soterion.formats.stored.verify_log import LogVerifier
from soterion.packs.loading import book_with, example_pack
from soterion.play.actions import ACTIONS, read_action
from soterion.play.engine.choices import choices
from soterion.play.engine.corrections.amend import Replay
from soterion.play.engine.corrections.history import collect_stretch
from soterion.play.engine.corrections.summary import list_consequences
from soterion.play.engine.decide import decide
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.ids import convert_to_names
from soterion.play.state.mentions import check_mentions
from soterion.play.state.replay import replay
from soterion.play.views.log import entry
from soterion.play.views.table import view
from soterion.rules.characters.health import health_pool, is_awake, vitals
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.rulings import Rulings
from tests.support.two_characters import BOW, SWORD

BOOK = book_with([example_pack()])
DECLINED = (Refusal, BadInput, Forbidden)
KNIFE = {"name": "knife", "group": "short-blades", "damage": 1}
DARTS = {"name": "darts", "group": "thrown", "damage": 2, "made_to_throw": True, "count": 2}
JAWS = [{"name": name, "group": "natural", "damage": 2} for name in ("bite", "claw")]
MELEE = {"one-handed-swords": 9, "two-weapons": 4, "second-attack": 6, "third-attack": 3, "spin-attack": 4}
CAST = [
    {"name": "Ann", "skills": MELEE | {"disarm": 12}, "weapons": [SWORD, KNIFE, KNIFE], "gear": ["disguise-kit"]},
    {
        "name": "Bob",
        "skills": {"bow": 9, "critical-shot": 7, "rapid-shot": 6},
        "weapons": [BOW | {"ammunition": "arrow"}, DARTS],
        "gear": ["arrow x9"],
        "armor": ["leather"],
        "class": "hedge witch",
        "level": 5,
    },
    {"name": "Cat", "side": "foes", "tier": "easy", "skills": {"wrestling": 14}, "abilities": ["quills", "regrowth"]},
    {"name": "Dog", "side": "foes", "weapons": JAWS, "skills": {"wrestling": 9}, "size": "small"},
    {
        "name": "Eve",
        "side": "foes",
        "hidden": True,
        "encounter": "ambush",
        "weapons": [DARTS],
        "abilities": ["marsh breath"],
    },
]
SETTINGS = {name: [True, False] for name, field in Rulings.model_fields.items() if field.annotation is bool} | {
    "lost_attack": ["next-slot", "next-action"],
    "death_at": ["reaching", "beyond"],
    "initiative_ties": ["agility", "listed"],
    "initiative_dice": ["1d2", "3d8"],
    "third_attack_delay": [2, 9],
    "spin_attack_targets": [1, 4],
    "margin_per_damage": [1, 3],
}
EDITS = [
    {"name": "Zed"},
    {"level": 3},
    {"health_pool": 5},
    {"attributes": {"agility": 17, "health": 4}},
    {"hidden": True},
    {"side": "party"},
    {"size": "huge"},
    {"weapons": [BOW, KNIFE]},
    {"weapons": []},
]
SPOTS = [[5, 5], [10, 5], [10, 10], [12.5, 17.5], [20, 12], [25, 12], [39.99, 0], [20, 5]]
MAP = {
    "width_ft": 40,
    "height_ft": 30,
    "walls": [[[20, 0], [20, 10]], [[20, 15], [20, 25], [30, 20]]],
    "doors": [{"name": "gate", "from": [20, 10], "to": [20, 15]}],
}
VALUES = {
    **dict.fromkeys(("at", "to", "start", "grid"), (*SPOTS, [-1, 99])),
    **dict.fromkeys(("walls", "erase"), (MAP["walls"][:1], [SPOTS[:3]])),
    "path": [SPOTS[:3], SPOTS[3:6]],
    "doors": [MAP["doors"]],
    "door": ["gate"],
    "erase_doors": [["gate"]],
    "map": ["Map", "Blank grid", "trap"],
    "scene": ["Inn", "Crypt", "trap"],
    "action": [
        {
            "do": "join",
            "characters": [{"name": "Cat", "bystander": True}, {"name": "Imp", "side": "foes", "at": [5, 5]}],
        },
        {"do": "place-device", "name": "trap", "disable": 9},
        {"do": "place", "target": "Ann", "at": [10, 5]},
        {"do": "damage", "target": "Cat", "amount": 3},
    ],
    "treasure": [{"money": 50, "goods": ["arrow x3"]}],
    **dict.fromkeys(("read_aloud", "notes"), ("", "Rain.")),
    "width_ft": [20, 41.5],
    "of": [1, 2, 3, 5, 8],
    "difficulty": ["easy", "hard", 3, "sheer"],
    "resist": ["average", 40],
    "skill": ["climb", "bluff", "disguise", "craft/mechanic", "stalk", "search"],
    "attribute": ["strength"],
    "against": ["spot"],
    "weapon": ["sword", "knife", "bow", "darts", "claw", "unarmed"],
    "item": ["leather", "arrow", "sword", "knife", "bow", "plate/helm", "disguise-kit"],
    "items": [["3 arrows", "sword"], [{"name": "ruby", "price": 50}, "chain"]],
    "shares": [[{"item": "sword", "to": "Ann"}], [{"item": "darts"}, {"item": "knife", "to": "Bob", "owner": "Ann"}]],
    "notation": ["2d8+3", "4d6 drop lowest for luck"],
    "amount": [-1, 0, 1, 1, 2, 3, 8, 13, 25, "2d6-3"],
    "points": [0, 400, 6000],
    "reason": ["luck"],
    "motion": ["walking", "running"],
    "wind": ["slight", "gale"],
    "encounter": ["ambush"],
    "ability": ["cinder burst", "marsh breath", "second wind", "life sip", "quills"],
    "condition": ["held"],
    "check": ["k000000000000"],
    "poison": [{"name": "venom", "damage": 1, "rounds": 2}],
    "characters": [[{"name": "Imp", "tier": "easy", "side": "foes", "count": 2}], [{"name": "Fay"}]],
    "set": EDITS,
    "reset": [["initiative"], ["weapons"], ["state"]],
    "dice": [[], [4], [4, 5, 6], [2, 2, 2], [9, 9, 9], [7, 7, 7, 3, 3, 3, 1, 1]],
    **dict.fromkeys(("device", "makes", "text", "purpose"), ("trap", "venom")),
    "name": ["trap", "venom", "held", "asleep", "snared"],
}
# The rest are plain switches or numbers.
ONE, MANY = ("actor", "target", "carrier"), ("actors", "targets", "participants", "surprised", "at_risk", "bring")
TRANSFERS = ("give", "loot", "stash", "split-purse")
PLAIN = ("attack", "disarm", "wrestle", "critical-shot", "escape", "keep-grip", "loose", "pass", "delay", "pick-up")


def some_rulings(rng, count):
    return {name: rng.choice(SETTINGS[name]) for name in rng.sample(sorted(SETTINGS), count)}


def through_json(fields):
    return json.loads(json.dumps(fields))


def in_any_order(table):
    """Without what nobody is shown: the order of characters, that of untied fighters, and the open scene's notes."""
    if fight := table.fight:
        table = replace(table, fight=fight.but(fighters=tuple(sorted(fight.fighters, key=lambda each: each.count))))
    scenes = table.scenes.but(unattached=(), companions=())
    return replace(table, characters=tuple(sorted(table.characters, key=lambda who: who.id)), scenes=scenes)


def money(table):
    return sum(who.purse.copper for who in (*table.characters, table.common))


def goods(table):
    """How many there are of each thing. A suit of armor counts as its pieces, since it can be taken apart."""
    found = Counter()
    for holder in (*table.characters, table.common):
        for weapon in holder.weapons:
            found[weapon.name] += 1 if weapon.count is None else weapon.count
        for item in (*holder.gear, *getattr(holder, "armor", ())):
            suit = BOOK.wearables.get(item.name)
            for name in [piece.id for piece in suit.pieces] if suit and suit.pieces else [item.name]:
                found[name] += item.quantity
    return +found


class Evening:
    def __init__(self, rng):
        cast = [{"purse": 400, "health_pool": rng.choice([12, 80])} | who for who in CAST]
        scene = {"characters": cast, "rulings": some_rulings(rng, rng.choice([0, 25]))}
        if rng.random() < 0.4:
            placed = [who | {"at": at} for who, at in zip(cast, rng.sample(SPOTS, len(cast)), strict=True)]
            scene |= {"characters": placed, "map": MAP | {"fog": rng.random() < 0.5}}
        inn = {"name": "Inn", "open": rng.random() < 0.5, "map": "Map" if "map" in scene else None}
        crypt = {"name": "Crypt", "characters": [{"name": "Dog", "side": "foes", "hidden": rng.random() < 0.5}]}
        self.table = read_scene(scene | {"scenes": [inn, crypt]}, BOOK).table
        self.dice, self.earlier = SeededDice(rng.getrandbits(32)), []
        self.imported = LogVerifier(self.table)
        everyone = [who["name"] for who in CAST] if rng.random() < 0.5 else []
        self.take(read_action({"do": "start-fight", "participants": everyone}, BOOK))

    def take(self, action, player=None):
        before = self.table
        events = decide(before, action, BOOK, self.dice, player, careful=action.do == "use")
        self.table = table = replay(before, events)
        if action.do == "undo":
            assert table == self.earlier.pop()
        else:
            self.earlier.append(before)
            assert replay(table, decide(table, read_action({"do": "undo"}, BOOK), BOOK, None)) == before
        if action.do in TRANSFERS or (action.do == "pay" and action.target) or (action.do == "take" and action.actor):
            assert (money(table), goods(table)) == (money(before), goods(before))
        stored = read_events(through_json(dump_events(events)))
        assert replay(replace(before, past=None), stored) == table
        # An import reads each entry from its text, and checks that it follows from those before it.
        self.imported.add(stored)
        assert self.imported.table == table
        if action.do != "undo":
            rows = list(list_consequences(before, BOOK, table, BOOK))
            assert bool(rows) == (in_any_order(before) != in_any_order(table)), action
            assert [each for each in rows if each.before == each.after] == []
        assert read_table(through_json(dump_table(table))) == table
        for seat in (None, ONLOOKER):
            json.dumps(entry(events, seat).fields())
        self.holds_together(table)
        check_mentions(table, [who.id for who in table.characters], [each.id for each in table.devices])

    def holds_together(self, table):
        rules = Ruleset(BOOK, table.rulings)
        assert list(view(table, BOOK).characters) == [who.name for who in table.characters]
        assert set(view(table, BOOK, ONLOOKER).characters) == {who.name for who in table.characters if not who.hidden}
        able = {who.id for who in table.characters if is_awake(who, rules) and not who.state.away}
        for who in table.characters:
            now = vitals(who, rules)
            assert 0 <= now.health <= health_pool(who, rules)
            assert -now.full_core <= now.core <= now.full_core
            assert who.state.nonlethal <= who.state.wounds
            assert who.purse.copper >= 0
            assert not who.state.grip or {who.id, who.state.grip.by} <= able
        if fight := table.fight:
            free = {who.id for who in table.characters if not who.state.preventing("acting")} & able
            assert fight.slot.actor in free if fight.slot else not free & {each.actor for each in fight.fighters}
            assert {due.slot.actor for due in fight.postponed} <= able

    def value(self, rng, kind, field):
        names = [who.name for who in self.table.characters] * 5 + ["Nobody"]
        awaited = (self.table.awaited(narrator=True) or {}).get("actor")
        if field in ONE:
            return awaited if field == "actor" and awaited and rng.random() < 0.6 else rng.choice(names)
        if field in MANY or (field == "to" and kind in (ACTIONS["note"], ACTIONS["roll"])):
            return rng.choices(names, k=rng.choice([0, 1, 1, 2, 3]))
        if field == "rulings":
            return some_rulings(rng, 5)
        switch = kind.model_fields[field].annotation in (bool, bool | None)
        return rng.choice(VALUES.get(field) or ([True, False] if switch else [-1, 0, 1, 1, 2, 3, 8, 13, 25]))

    def anything_at_all(self, rng):
        for do in rng.choices(sorted(ACTIONS), k=6):
            kind = ACTIONS[do]
            likely = {"actor": 0.9, "target": 0.7, "targets": 0.7, "force": 0.5, "dice": 0.08, "id": 0, "do": 0}
            likely |= {"picture": 0} | dict.fromkeys(
                ("to", "at", "skill", "set", "item", "amount", "rounds", "device", "characters"), 0.6
            )
            fields = {
                name: self.value(rng, kind, name)
                for name, field in kind.model_fields.items()
                if field.is_required() or rng.random() < likely.get(name, 0.15)
            }
            player = rng.choice([who.id for who in self.table.party] or [None]) if rng.random() < 0.15 else None
            with suppress(*DECLINED):
                self.take(read_action({"do": do, **fields}, BOOK), player)

    def money_changes_hands(self, rng):
        if names := [who.name for who in self.table.characters]:
            one, some = rng.choice(names), rng.sample(names, min(3, len(names)))
            split = {"do": "give", "actor": one, "targets": some, "amount": f"{rng.randint(1, 999)} copper"}
            owned = inventory.possessions(self.table.characters[names.index(one)])
            shares = [{"item": each.id, "to": rng.choice([None, *some])} for each in owned if rng.random() < 0.5]
            rest = rng.choice([{}, {"to_pack": True, "to_purse": True}, {"carrier": some[0]}])
            loot = {"do": "loot", "targets": [one], "shares": shares, "force": rng.random() < 0.3, **rest}
            stash, take = (
                {"do": do, "actor": one, "amount": split["amount"], "item": rng.choice([None, *(e.id for e in held)])}
                for do, held in (("stash", owned), ("take", self.table.common.goods))
            )
            for action in rng.sample([split, loot, stash, take, {"do": "split-purse"}], 2):
                with suppress(*DECLINED):
                    self.take(read_action(action, BOOK))

    def what_chance_seldom_allows(self, rng):
        on_the_map = [{"do": "door", "door": "gate"}, {"do": "place", "target": "Ann", "at": rng.choice(SPOTS)}]
        for action in rng.choice([[{"do": "undo"}, {"do": "redo"}], on_the_map]):
            with suppress(*DECLINED):
                self.take(read_action(action, BOOK))

    def scenes_change_and_are_corrected(self, rng):
        for _ in range(3):
            names = [who.name for who in self.table.characters] or ["Nobody"]
            bring = rng.sample(names, min(len(names), rng.choice([0, 1, 2])))
            kinds = [
                {"do": "open-scene", "scene": rng.choice(["Inn", "Crypt"]), "bring": bring},
                {"do": "close-scene", "bring": bring},
                {"do": "reveal", "target": rng.choice(["Eve", "Dog"])},
                {"do": "amend", "of": max(1, self.table.entries - rng.randrange(6)), "drop": True},
            ]
            with suppress(*DECLINED):
                self.take(read_action(rng.choice(kinds) | {"force": True}, BOOK))

    def listed_choices_are_accepted(self, rng):
        for _ in range(2):
            if self.table.characters:
                self.choose(rng, self.table)

    def choose(self, rng, table):
        if not table.fight and rng.random() < 0.5:
            with suppress(Refusal):
                self.take(read_action({"do": "start-fight"}, BOOK))
            return
        who = table[due.slot.actor] if (due := table.due(narrator=True)) else rng.choice(table.characters)
        player = who.id if who in table.party and rng.random() < 0.3 else None
        listed = choices(table, BOOK, who.id, player)
        # A page sends a choice back as JSON.
        actions = [read_action(through_json(each.fields())["action"], BOOK) for each in listed]
        for action in actions:
            decide(table, action, BOOK, self.dice, player)
        self.accepted_moves_are_listed(rng, who, player, actions)
        if actions:
            do = rng.choice(sorted({each.do for each in actions}))
            self.take(rng.choice([each for each in actions if each.do == do]), player)

    def accepted_moves_are_listed(self, rng, who, player, listed):
        table, rules = self.table, Ruleset(BOOK, self.table.rulings)
        foes = [
            each.name
            for each in table.characters
            if each.side != who.side and is_awake(each, rules) and not each.hidden and not each.state.away
            if not table.fight or table.fight.fighter(each.id)
        ]
        for do in PLAIN if foes and table.fight else ():
            aimed = {"target": rng.choice(foes)} if do in PLAIN[:4] else {}
            action = read_action({"do": do, "actor": who.name, **aimed}, BOOK)
            with suppress(*DECLINED):
                decide(table, action, BOOK, self.dice, player)
                walking = action.but(approach=True) if hasattr(action, "approach") else action
                assert (
                    action in listed or walking in listed or (do == "pick-up" and any(each.do == do for each in listed))
                )

    def plays_again_alike(self):
        """Which a correction relies on, for all that follows the action that it changes."""
        again = Replay(collect_stretch(self.table, 1), lambda _: BOOK, None, force=False).run()
        assert again.table == self.table

    def is_saved_and_read_alike(self):
        if self.table.characters:
            with TemporaryDirectory() as folder:
                for path in (Path(folder, "saved.toml"), Path(folder, "saved.json")):
                    write_document(path, dump_scenario(Scene("", self.table), BOOK))
                    assert convert_to_names(open_scene(path, BOOK).table) == convert_to_names(self.table)


# Plain seeds, since Hypothesis would spend much of its time on evenings that begin as an earlier one did.
@pytest.mark.parametrize("seed", range(32))
def test_a_random_evening_holds_together(seed):
    rng = random.Random(seed)
    evening = Evening(rng)
    steps = [
        evening.anything_at_all,
        evening.listed_choices_are_accepted,
        evening.money_changes_hands,
        evening.what_chance_seldom_allows,
        evening.scenes_change_and_are_corrected,
    ]
    # Some evenings are mostly of one kind of step, so that fights get far.
    for step in rng.choices(steps, [rng.choice([2, 8]), rng.choice([1, 6]), 2, 0.5, rng.choice([0.5, 6])], k=30):
        step(rng)
    if evening.table.past:
        evening.plays_again_alike()
    evening.is_saved_and_read_alike()
