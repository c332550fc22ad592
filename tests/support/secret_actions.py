"""Random play in which some actions are secret from Ann. Which those are is listed here, not asked of the engine."""

from tests.support.two_characters import BOW, SWORD

KIT = {"gear": ["disguise-kit", "climbing-kit"], "health_pool": 200, "purse": 500}
SKILLS = {"disguise": 9, "climb": 9, "craft/mechanic": 12, "one-handed-swords": 9, "second-attack": 5}
ARCHERY = {"bow": 9, "rapid-shot": 6, "critical-shot": 6}
SCENE = {
    "characters": [
        {"name": "Ann", "skills": SKILLS | ARCHERY, "weapons": [SWORD, BOW], **KIT},
        {"name": "Bo", "skills": SKILLS, "weapons": [SWORD], **KIT},
        {"name": "Ogre", "side": "foes", "tier": "easy", "merchant": {"stock": ["rope x3"]}, **KIT},
        {"name": "Guard", "side": "foes", "tier": "easy", "open": True, **KIT},
    ],
    "devices": [{"name": "Lock", "disable": 20, "damage": 1, "poison": {"name": "Venom", "rounds": 1}}],
    "scenes": [
        {"name": "Yard", "open": True, "read_aloud": "Mud."},
        {"name": "Cellar", "characters": [{"name": "Ogre", "side": "foes", "open": True}]},
    ],
}
# The party can see into the yard, between x = 30 and 50, through a door. The cellar beyond has no way in.
PLACES = {"Ann": [12, 12], "Bo": [12, 17], "Ogre": [17, 12], "Guard": [17, 17]}
FOGGY = SCENE | {
    "characters": [who | {"at": PLACES[who["name"]]} for who in SCENE["characters"]]
    + [{"name": "Warden", "side": "foes", "tier": "easy", "at": [70, 25], "facing": "west", "open": True, **KIT}],
    "map": {
        "width_ft": 100,
        "height_ft": 50,
        "fog": True,
        "walls": [[[30, 0], [30, 20]], [[30, 25], [30, 50]], [[50, 0], [50, 50]], [[80, 0], [80, 20]]],
        "doors": [
            {"name": "Gate", "from": [30, 20], "to": [30, 25]},
            {"name": "Vault", "from": [80, 20], "to": [80, 25]},
        ],
    },
}
OPEN = ["Ann", "Bo", "Ogre", "Guard"]
# Refused whatever the table is like, so they can be sent without changing it.
REFUSED = [
    {"do": "disable", "actor": "Ann", "device": "Lock", "dice": [5, 5, 5, 99]},
    {"do": "disable", "actor": "Ann", "device": "Snare"},
    {"do": "attack", "actor": "Ann", "target": "Bruiser 1", "dice": [9]},
    {"do": "pass", "actor": "Ann", "dice": [3, 99]},
    {"do": "see-through", "actor": "Ann", "target": "Ogre", "dice": [4]},
    {"do": "see-through", "actor": "Ann", "target": "Bo", "dice": []},
    {"do": "edit", "target": "Ann", "reset": ["state.disguise"]},
    {"do": "delay", "actor": "Ann", "target": "Lurker"},
    {"do": "door", "actor": "Ann", "door": "Vault"},
    {"do": "move", "actor": "Ann", "path": [[25, 22], [45, 22], [70, 22]], "dice": [4]},
    {"do": "attack", "actor": "Ann", "target": "Warden", "weapon": "bow", "dice": [9]},
    {"do": "attack", "actor": "Ann", "target": "Ogre", "approach": True, "dice": [4]},
    {"do": "first-aid", "actor": "Ann", "target": "Warden"},
]
# Players know only the sum of a merchant's attitude and Haggle, which these leave at 15.
SAME_BARGAINING = [{"attitude": "friendly", "skills": {"haggle": 6}}, {"attitude": "neutral", "skills": {"haggle": 0}}]
ASKED_ODDS = [
    {"do": "haggle", "actor": "Ann", "target": "Ogre"},
    *({"do": "see-through", "actor": "Ann", "target": name} for name in OPEN[1:]),
    *({"do": "attack", "actor": "Ann", "target": name} for name in ("Ogre", "Guard", "Lurker")),
    {"do": "edit", "target": "Ann", "reset": ["state"]},
    {"do": "answer", "actor": "Ann"},
    {"do": "delay", "actor": "Ann"},
    *({"do": "attack", "actor": "Ann", "target": name, "approach": True} for name in ("Ogre", "Warden")),
]


def secret_action(rng, hidden, awaited):
    """A player or None, and an action. `hidden` names the hidden characters, and `awaited` whose slot it is."""
    if awaited in hidden and rng.random() < 0.7:
        other = [name for name in hidden if name != awaited]
        strike = {"do": "attack", "target": rng.choice(other)} if other else {"do": "pass"}
        return None, rng.choice([{"do": "pass"}, strike]) | {"actor": awaited}
    anyone, words = rng.choice(OPEN), f"A secret, number {rng.randrange(10**6)}"
    lurker = {"side": "foes", "tier": "easy", "hidden": True, "health_pool": 200, "skills": {"second-attack": 5}}
    rolled = rng.choice(
        [
            {"skill": "disguise", "difficulty": 5},
            {"skill": "climb", "height_ft": rng.choice([20, 90]), "difficulty": 5},
            {"skill": "mechanic", "makes": rng.choice(["Lock", "Snare"]), "difficulty": 5},
            {"skill": "spot"},
        ]
    )
    actions = [
        {"do": "check", "actor": anyone, "secret": True, **rolled},
        {"do": "ask", "actors": [anyone], "secret": True, **rolled},
        {"do": "note", "text": words, "secret": True},
        {"do": "edit", "target": rng.choice(OPEN[1:]), "set": {"notes": words}},
        {"do": "note", "text": words, "to": rng.choice([[], ["Bo"], ["Bo", "Ogre"]])},
        {"do": "roll", "notation": "2d8+3", "to": rng.choice([[], ["Bo"]])},
        {"do": "roll-table", "table": rng.choice(["rumours", "loot", "townsfolk"]), "secret": True},
        {"do": "stock-shop", "target": "Ogre", "purse": rng.randint(1, 999)},
        {"do": "edit", "target": "Ogre", "set": {"skills": {"bluff": rng.randint(1, 9)}}},
        rng.choice(
            [
                {"do": "edit", "target": "Ogre", "set": rng.choice(SAME_BARGAINING)},
                {"do": "edit", "target": anyone, "set": {"description": f"%%{words}%%"}},
                {
                    "do": "join",
                    "characters": [{"name": "Spy", "bystander": True, "hidden": True, "description": words}],
                },
            ]
        ),
        {"do": "award", "targets": ["Ogre"], "points": 1500},
        {"do": "edit", "target": "Guard", "set": {"encounter": words}},
        {"do": "join", "characters": [lurker | {"name": "Bruiser", "count": 2, "encounter": "Ambush"}]},
        {"do": "join", "characters": [lurker | {"name": "Lurker"}]},
        {"do": "place-device", "name": "PIT", "disable": rng.randint(5, 30)},
        rng.choice(
            [
                {"do": "add-scene", "name": "Yard", "read_aloud": words},
                {"do": "edit-scene", "scene": "Cellar", "read_aloud": words, "position": rng.randint(1, 2)},
                {"do": "edit-scene", "notes": words, "treasure": {"money": rng.randint(1, 99)}},
                {"do": "prepare", "scene": "Cellar", "action": {"do": "damage", "target": "Ogre", "amount": 1}},
            ]
        ),
    ]
    if hidden:
        one = rng.choice(hidden)
        actions += [
            *[{"do": "join", "actor": one}] * 4,
            {"do": "check", "actor": one, "skill": "stalk", "target": anyone, "against": "spot", "free": True},
            {"do": "damage", "target": one, "amount": rng.choice([3, "1d4"])},
            {"do": "rest", "actor": one},
            {"do": "craft", "actor": one, "item": "lock", "force": True},
            {"do": "give-up-job", "actor": one},
            {"do": "condition", "target": one, "name": "Rot", "damage": 1, "rounds": 2},
            {"do": "dismiss", "targets": [one]},
        ]
    own_notes = ("Bo", {"do": "edit", "target": "Bo", "set": {"notes": words}})
    whisper = ("Bo", {"to": []} | rng.choice([{"do": "note", "text": words}, {"do": "roll", "notation": "d20"}]))
    return rng.choice([own_notes, whisper, *((None, action) for action in actions)])


def open_action(rng, awaited):
    """A player or None, and an action that Ann may learn of. `awaited` is whose slot she is told it is."""
    dice = {"dice": rng.choices([2, 3, 4, 5, 6, 7], k=rng.choice([3, 3, 4, 6])), "roll_rest": rng.random() < 0.5}
    if awaited in ("Ann", "Bo") and rng.random() < 0.8:
        moves = [{"do": "pass"}, {"do": "delay"}, {"do": "attack", "target": rng.choice(OPEN[2:]), **dice}]
        return awaited, rng.choice(moves) | {"actor": awaited}
    return rng.choice(
        [
            (None, {"do": "start-fight", "participants": OPEN[:2]}),
            (None, {"do": "start-fight", "participants": OPEN[:2]}),
            (None, {"do": "ask", "skill": "spot"}),
            (
                None,
                {
                    "do": "join",
                    "characters": [{"name": "Bruiser", "count": 1, "side": "foes", "state": {"away": True}}],
                },
            ),
            ("Ann", {"do": "answer", "actor": "Ann"}),
            ("Bo", {"do": "note", "text": "Psst", "to": ["Ann"]}),
            ("Ann", {"do": "edit", "target": "Ann", "set": {"notes": str(rng.random())}}),
            ("Ann", {"do": "disable", "actor": "Ann", "device": "Lock", **dice}),
            (
                "Ann",
                {
                    "do": "check",
                    "actor": "Ann",
                    "skill": "mechanic",
                    "makes": "Pit",
                    "difficulty": 15,
                    "free": True,
                    **dice,
                },
            ),
            ("Bo", {"do": "check", "actor": "Bo", "skill": "disguise", "free": True}),
            *([(None, {"do": "end-fight"})] * (rng.random() < 0.3)),
        ]
    )


# Secret whether he is hidden, or known and out of sight.
_BEFALLING_THE_WARDEN = [
    *({"do": "damage", "target": "Warden", "amount": amount} for amount in (70, "1d4", 400)),
    {"do": "heal", "target": "Warden", "amount": 9},
    {"do": "condition", "target": "Warden", "name": "Rot", "damage": 1, "rounds": 2},
    {"do": "condition", "target": "Warden", "name": "asleep"},
    {"do": "check", "actor": "Warden", "skill": "climb", "height_ft": 90, "difficulty": 5, "free": True},
    {"do": "check", "actor": "Warden", "skill": "mechanic", "makes": "Wire", "difficulty": 5, "free": True},
    {"do": "attack", "actor": "Warden", "target": "Rat 1", "approach": True},
    {"do": "buy", "actor": "Warden", "item": "arrow"},
    {"do": "award", "targets": ["Warden"], "points": 10},
    *({"do": do, "actor": "Warden"} for do in ("join", "join", "pass", "pass", "rest", "leave", "delay")),
]


def secret_on_the_map(rng, hidden):
    """For FOGGY, as `secret_action`. What happens in the cellar is secret, and so is where the hidden stand."""
    cellar, anywhere = ([rng.randint(left, 99), rng.randint(1, 49)] for left in (52, 1))
    further = [rng.randint(52, 99), rng.randint(1, 49)]
    actions = [
        {"do": "place", "target": "Warden", "at": cellar, "facing": rng.randrange(360)},
        {"do": "move", "actor": "Warden", "to": cellar},
        {"do": "door", "door": "Vault", "open": rng.random() < 0.5},
        {"do": "draw-walls", "walls": [[cellar, further]]},
        {"do": "draw-walls", "doors": [{"from": cellar, "to": further}]},
        {"do": "place-device", "name": "Snare", "disable": 9, "damage": 2, "at": cellar},
        {"do": "join", "characters": [{"name": "Rat", "side": "foes", "count": 2, "at": cellar}]},
        {"do": "add-map", "name": "Crypt", "show": False, "walls": [[cellar, further]]},
        {"do": "place", "target": "Ogre", "map": "Crypt", "at": anywhere},
        rng.choice(
            [
                {"do": "draw-map", "props": [{"kind": "altar", "at": cellar}], "pins": [{"at": anywhere}]},
                {"do": "draw-opening", "at": [80, rng.randint(1, 19)]},
                {"do": "draw-trap", "name": "Darts", "at": cellar, "disable": 9, "damage": 2},
            ]
        ),
        rng.choice(
            [
                {"do": "place-chest", "at": cellar, "money": rng.randint(1, 99), "lock": 21},
                {"do": "place-chest", "at": anywhere, "secret": 60, "goods": ["dirk"]},
                {"do": "edit-door", "door": "Vault", "key": "iron key", "hidden": rng.random() < 0.5},
                {"do": "edit-door", "door": "Gate", "sturdiness": rng.randint(9, 60)},
            ]
        ),
    ]
    actions += rng.sample(_BEFALLING_THE_WARDEN, 6)
    lurkers = [name for name in hidden if name.startswith(("Lurker", "Bruiser"))]
    actions += [{"do": "place", "target": name, "at": anywhere} for name in lurkers]
    return None, rng.choice(actions)


# With no light, the party sees 7 ft. It keeps to the north of the west room, and never tries the gate or the coffer.
DARK_DUNGEON = FOGGY | {
    "map": FOGGY["map"] | {"light": "dark"},
    "chests": [{"name": "Coffer", "at": [7, 12]}],
}
DUNGEON_SECRETS = [
    {"do": "draw-walls", "doors": [{"name": "Panel", "from": [30, 10], "to": [30, 15], "secret": 21, "lock": 9}]},
    {"do": "place-device", "name": "Needle", "disable": 20, "find": 40, "damage": 2},
    {"do": "edit-door", "door": "Gate", "lock": 33, "key": "iron key", "sturdiness": 44, "trap": "Needle"},
    {"do": "edit-chest", "chest": "Coffer", "lock": 27, "money": 50, "goods": ["dirk", "iron key"]},
    {"do": "place-chest", "name": "Loose stone", "at": [22, 12], "secret": 40, "money": 9},
    {"do": "draw-map", "pins": [{"at": [12, 12], "name": "Guardroom", "note": "The key is in the coffer"}]},
    {"do": "place-chest", "name": "Coffer 2", "at": [12, 45], "open": True, "goods": ["torch"]},
    {"do": "draw-map", "props": [{"kind": "altar", "at": [17, 45]}], "labels": [{"text": "Shrine", "at": [22, 45]}]},
    {"do": "draw-map", "ground": [{"kind": "pit", "corners": [[0, 40], [10, 40], [10, 50], [0, 50]]}]},
    {"do": "draw-walls", "walls": [[[20, 40], [20, 50]]], "doors": [{"from": [20, 40], "to": [25, 40]}]},
    {"do": "join", "characters": [{"name": "Rat", "side": "foes", "at": [15, 42]}]},
    {"do": "add-map", "name": "Crypt", "show": False, "chests": [{"name": "Coffer"}]},
    {"do": "draw-opening", "at": [30, 7], "kind": "secret-door", "secret": 60},
    {"do": "draw-trap", "name": "Darts", "at": [25, 35], "disable": 20, "find": 60, "damage": 2},
    {"do": "draw-trap", "name": "Barb", "chest": "Coffer", "disable": 20, "find": 60, "poison": {"name": "Venom"}},
]
TRIED_IN_THE_DUNGEON = [
    {"do": "search", "actor": "Ann"},
    {"do": "disable", "actor": "Ann", "device": "Needle", "approach": True},
    {"do": "take", "actor": "Ann", "from": "Coffer", "item": "dirk", "approach": True},
    *(
        {"do": do, "actor": "Ann", kind: name, "approach": True}
        for kind, names in (("door", ("Gate", "Panel")), ("chest", ("Coffer", "Loose stone", "Coffer 2")))
        for name in names
        for do in (kind, "pick-lock")
    ),
    {"do": "break-open", "actor": "Ann", "door": "Gate", "approach": True},
]


def _square(x, y):
    return [[x, y], [x + 8, y], [x + 8, y + 6], [x, y + 6]]


def furnish_and_leave(x):
    """For DARK_DUNGEON: the actions that furnish a shrine 20 ft wide at `x`, show it to the party, and leave it.

    At 0 it is then in the dark, and at 30 also behind the shut gate.
    """
    marks = {
        "props": [{"kind": "altar", "at": [x + 2, 45]}, {"kind": "bones", "at": [x + 4, 45]}],
        "labels": [{"text": "Shrine", "at": [x + 9, 45]}],
        "lights": [{"name": "Brazier", "at": [x + 9, 42], "lit": False}],
        "ground": [{"kind": "mud", "corners": _square(x + 1.2, 37.3)}],
    }
    return [
        {"do": "draw-map", **marks, "windows": [[[x + 14, 37], [x + 18, 37]]]},
        {
            "do": "draw-walls",
            "walls": [[[x + 14, 40], [x + 18, 41]]],
            "doors": [{"name": "Hatch", "from": [x + 14, 33], "to": [x + 18, 33]}],
        },
        {"do": "place-chest", "name": "Urn", "at": [x + 12, 47], "money": 5},
        {"do": "place-chest", "name": "Casket", "at": [x + 16, 47], "open": True},
        {"do": "edit-map", "light": "bright"},
        {"do": "place", "target": "Bo", "at": [x + 5, 35]},
        {"do": "place", "target": "Bo", "at": PLACES["Bo"]},
        {"do": "edit-map", "light": "dark"},
    ]


def list_changes_to_the_shrine(rng, x):
    """After `furnish_and_leave`: one change of each kind, shuffled. All are secret."""
    drawn = furnish_and_leave(x)[0]

    def somewhere():
        return [x + rng.randint(1, 18), rng.randint(40, 49)]

    changes = [
        *(
            {"do": "draw-map", "erase": {kind: drawn[kind][:1]}, kind: [drawn[kind][0] | change]}
            for kind, change in (
                ("props", {"at": somewhere()}),
                ("labels", {"text": "Tomb"}),
                ("lights", {"name": "Pyre", "at": somewhere()}),
            )
        ),
        {"do": "draw-map", "erase": {"props": drawn["props"][1:], "ground": drawn["ground"]}},
        {"do": "draw-map", "ground": [{"kind": "pit", "corners": _square(x + rng.uniform(1, 9), 38)}]},
        {
            "do": "draw-map",
            "labels": [{"text": "Keep out", "at": somewhere()}],
            "lights": [{"at": somewhere(), "lit": False}],
        },
        {"do": "edit-chest", "chest": "Urn", **rng.choice([{"at": somewhere()}, {"name": "Jar"}, {"hidden": True}])},
        {"do": "remove-chest", "chest": "Casket"},
        {"do": "draw-walls", "erase": furnish_and_leave(x)[1]["walls"]},
        {"do": "draw-walls", "erase_doors": ["Hatch"]},
        {"do": "draw-map", "erase": {"windows": drawn["windows"]}},
        {"do": "draw-map", "windows": [[[x + 3, 48], [x + 7, 48]]]},
        {"do": "place-chest", "name": "Sack", "at": somewhere()},
    ]
    floor = _square(x + rng.randint(1, 10), 40)
    # The floor's walls are erased, so that the party can see all of the shrine again.
    paving = [{"do": "draw-map", "floors": [floor]}, {"do": "draw-walls", "erase": [[*floor, floor[0]]]}]
    return rng.sample(changes, len(changes)) + paving


# Before `furnish_and_leave(0)` shows the shrine: traps that the party knows of. Each change to them is then secret.
SHRINE_TRAPS = [
    {"do": "draw-trap", "name": "Spikes", "at": [5, 40], "disable": 9, "hidden": False},
    {"do": "draw-trap", "name": "Barb", "chest": "Urn", "disable": 9, "hidden": False},
]
CHANGES_TO_SHRINE_TRAPS = [
    {"do": "remove-device", "device": "Spikes"},
    {"do": "dismiss", "device": "Spikes"},
    {"do": "place", "device": "Spikes", "at": [25, 48]},
    {"do": "place", "device": "Spikes", "off": True},
    {"do": "draw-trap", "device": "Spikes", "name": "Blades", "at": [25, 48], "disable": 20},
    {"do": "place-device", "name": "Spikes", "at": [25, 48], "disable": 20, "hidden": False},
    {"do": "edit-chest", "chest": "Casket", "trap": "Spikes"},
    {"do": "remove-device", "device": "Barb"},
    {"do": "remove-chest", "chest": "Urn"},
    {"do": "edit-chest", "chest": "Urn", "at": [25, 48]},
    {"do": "edit-chest", "chest": "Urn", "reset": ["trap"]},
    {"do": "edit-chest", "chest": "Urn", "hidden": True},
]
TRIED_IN_THE_SHRINE = [
    *(
        {"do": do, "actor": "Ann", "chest": name, "approach": approach}
        for name in ("Urn", "Jar", "Sack")
        for do, approach in (("chest", True), ("chest", False), ("pick-lock", True))
    ),
    *({"do": do, "actor": "Ann", "door": "Hatch", "approach": True} for do in ("door", "pick-lock")),
    {"do": "take", "actor": "Ann", "from": "Casket", "everything": True, "approach": True},
]


def open_in_the_dungeon(rng):
    """For DARK_DUNGEON: something that Ann does, which finds nothing."""
    moves = [
        {"do": "move", "to": [rng.randint(1, 29), rng.randint(1, 25)]},
        {"do": "move", "to": [28, rng.randint(8, 24)]},
        {"do": "move", "to": [35, 12]},
        {"do": "search", "dice": [6, 7, 7]},
        {"do": "check", "skill": "search", "dice": [6, 7, 7]},
    ]
    return rng.choice(moves) | {"actor": "Ann"}


def open_on_the_map(rng):
    """For FOGGY, as `open_action`."""
    player, near = rng.choice(OPEN[:2]), [rng.randint(1, 49), rng.randint(1, 49)]
    return rng.choice(
        [
            (player, {"do": "move", "actor": player, "to": near}),
            (player, {"do": "move", "actor": player, "path": [[26, 22], [rng.randint(27, 60), 23]]}),
            (player, {"do": "door", "actor": player, "door": "Gate", "open": rng.random() < 0.7}),
            (player, {"do": "attack", "actor": player, "target": "Guard", "approach": True}),
            (None, {"do": "place", "target": "Ogre", "at": near}),
        ]
    )
