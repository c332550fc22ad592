"""Seeded random packs, and random fights among those who use them."""

from dataclasses import replace
from random import Random

from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, read_pack
from soterion.play.views.ground import find_patch

ARMS = [
    {},
    {"weapons": ["long sword"]},
    {"weapons": ["dirk", "knife", "short bow"]},
    {"weapons": ["short bow"]},
    {"weapons": ["crossbow", "mace"], "gear": ["bolt x3"]},
    {"weapons": ["short bow", {"name": "dirk", "place": "stowed"}], "gear": ["arrow x9"]},
    {"weapons": ["mace", {"name": "javelin", "count": 2}]},
    {"weapons": [{"name": name, "group": "natural", "damage": 4} for name in ("bite", "claw", "tail")]},
]
LANTERN = {"name": "lantern", "lit": True}
SKILLS = ["brawling", "one-handed-swords", "short-blades", "bow", "thrown", "natural", "one-handed-blunt"]
EXTRAS = ["two-weapons", "second-attack", "third-attack", "defense", "improved-defense", "damage-focus"]
TRICKS = ["critical-shot", "rapid-shot", "spin-attack", "disarm", "wrestling", "first-aid", "concentration"]
RULINGS = {
    "extra_dice_chain": True,
    "extra_dice_min_rank": 6,
    "attribute_extra_dice": False,
    "margin_per_damage": 2,
    "minimum_damage": 1,
    "initiative_each_round": True,
    "initiative_dice": "3d4kh2",
    "initiative_ties": "listed",
    "third_attack_delay": 2,
    "extra_slots_need_attack": False,
    "death_at": "beyond",
    "nonlethal_harms_core": False,
    "negative_core_is_unconscious": False,
    "unconscious_are_unaware": False,
    "bows_add_strength": True,
    "lost_attack": "next-action",
    "critical_shot_overflow": True,
    "critical_shot_own_rank": False,
    "rapid_shot_fewer": False,
    "rapid_shots_land_in_turn": False,
    "escape_adds_margin": False,
    "held_may_pass": False,
    "armor_soaks_lock": True,
    "lock_is_nonlethal": False,
    "grip_needs_keeping": False,
}
HELPED = ["rolls", "attacks", "damage", "armor", "evasion", "initiative", "speed", "bow", "spot", "brawling"]
CONDITIONS = ["hex", "ward", "dazed", "held", "stunned", "poisoned", "blinded", "frightened"]
ABILITIES = [f"power {letter}" for letter in "abcdefgh"]


def some_step(random, depth=0):
    def amount():
        return random.choice([2, 7, "1d8", "2d6+3", "3d4-2"])

    def resistance():
        return {"resist": random.choice(["agility", "health", "spot"]), "difficulty": random.randint(18, 30)}

    def branches():
        return {
            way: some_steps(random, depth + 1) for way in ("success", "failure") if depth < 2 and random.random() < 0.5
        }

    time = {random.choice(["rounds", "turns"]): random.randint(1, 3)} if random.random() < 0.85 else {}
    step = random.choice(
        [
            lambda: {"attack": random.choice(["bow", "natural"]), "damage": amount()} | branches(),
            lambda: {"attack": "brawling"} | branches(),
            lambda: {"check": random.choice(["spot", "knowledge"]), "difficulty": "average"} | branches(),
            lambda: resistance() | branches(),
            lambda: {"damage": amount(), "soaked": random.random() < 0.5},
            lambda: {"damage": amount(), "halved_by": resistance()},
            lambda: {"heal": amount()},
            lambda: {"condition": random.choice(CONDITIONS)} | time,
            lambda: (
                {"condition": random.choice(["hex", "Venom"]), "modifier": -random.randint(1, 3), "damage": 1} | time
            ),
            lambda: {"lift": random.choice(CONDITIONS)},
        ]
    )()
    return step | ({"on": "self"} if random.random() < 0.2 and "attack" not in step else {})


def some_steps(random, depth=0):
    return [some_step(random, depth) for _ in range(random.randint(1, 2))]


def some_bonuses(random, sign):
    return {each: sign * random.randint(1, 3) for each in random.sample(HELPED, 3)}


def some_ability(random):
    kind = random.choice(
        [
            {"when": "hit", "margin": random.choice([0, 6])},
            {"when": "hit", "weapon": "claw"},
            {"when": "struck"},
            {"when": "round-end"},
            {"takes": "nothing", "cost": {"mana": 2}},
            {"area": {"shape": random.choice(["burst", "cone", "line"]), "feet": random.choice([10, 25])}},
            {"targets": 3, "range_ft": 30},
            {"range_ft": 7},
            {"bonuses": some_bonuses(random, 1)},
        ]
    )
    return {"steps": some_steps(random)} | ({"cost": {"mana": 2}} if random.random() < 0.4 else {}) | kind


def some_pack(random):
    abilities = {name: some_ability(random) for name in ABILITIES}
    # A forecast lets a bonus outlast the goods that gave it, and says so.
    fleeting = [name for name, each in abilities.items() if "bonuses" not in each]
    way_out = {"escape": {"attribute": "agility", "difficulty": 22}, "prevents": ["moving"]}
    return {
        "conditions": {
            "hex": {"bonuses": some_bonuses(random, -1)} | way_out,
            "ward": {"bonuses": some_bonuses(random, 1)},
        },
        "abilities": abilities | {"mend": {"steps": [{"heal": "3d8"}]}},
        "gear": {"tonic": {"price": 1, "weight_lb": 1, "consumed": True, "abilities": ["mend", *fleeting[:1]]}},
        "weapons": {"mace": {"bonuses": some_bonuses(random, 1), "abilities": [random.choice(ABILITIES)]}},
    }


def some_fighter(random, name, side, gifted):
    state = {}
    if random.random() < 0.2:
        poison = {"damage": random.randint(0, 3), "modifier": -random.randint(0, 3), "rounds": random.randint(1, 4)}
        state["conditions"] = [{"name": "Venom"} | poison]
    if random.random() < 0.2:
        state |= {"wounds": random.randint(0, 25), "core_wounds": random.randint(0, 12)}
    who = random.choice(ARMS) | {
        "name": name,
        "side": side,
        "size": random.choice(["medium"] * 6 + ["small", "large", "huge"]),
        "health_pool": random.randint(15, 45),
        "attributes": {each: random.randint(7, 18) for each in ("strength", "agility", "health", "cognizance")},
        "skills": {each: random.randint(2, 12) for each in SKILLS + random.sample(EXTRAS, 3)}
        | {each: random.randint(6, 16) for each in random.sample(TRICKS, 3)},
        "armor": random.choice([[], ["leather"], ["doublet", "chain"], ["doublet", "plate/breastplate"]]),
        "state": state,
    }
    if gifted:
        who |= {"abilities": random.sample(ABILITIES, random.randint(0, 3)), "pools": {"mana": random.randint(0, 7)}}
        who |= {"gear": who.get("gear", []) + ["tonic x2"] * (random.random() < 0.3)}
    return who


def some_walls(random):
    """For a map of 100 by 100 feet: a wall right across it with two doors, and some free-standing ones."""
    x, doors = random.randint(6, 14) * 5, random.sample(range(5, 95, 10), 2)
    starts = [(random.randint(2, 16) * 5, random.randint(2, 16) * 5) for _ in range(random.randint(1, 5))]
    loose = [[[x, y], [x + random.choice([0, 10, 15]), y + random.choice([5, 15])]] for x, y in starts]
    return {
        "walls": [[[x, 0], [x, 100]], *loose],
        "doors": [{"from": [x, y], "to": [x, y + 5], "open": random.random() < 0.3} for y in doors],
    }


def some_patch(random, kind, widest):
    x, y = (random.randint(0, 14) * 5 for _ in range(2))
    width, height = (random.randint(2, widest // 5) * 5 for _ in range(2))
    corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    return {
        "kind": kind,
        "corners": random.choice([corners, corners[:3], [corners[0], [x + width, y + 2.5], corners[3]]]),
    }


def some_ground(random):
    """For a map of 100 by 100 feet: bad ground and pits, which may overlap."""
    kinds = random.choices(["rough", "mud", "water", "deep-mud", "pit", "pit"], k=random.randint(4, 9))
    return [some_patch(random, kind, 20 if kind == "pit" else 30) for kind in kinds]


def make_a_dungeon(random, scene):
    """Darken a scene. Give its map bad ground, pits, lamps, windows and locks, and some fighters lights and keys."""
    light = random.choice(["dark", "dark", "dim"])
    for who in scene["characters"]:
        who |= random.choice(
            [{"light_ft": 5}, {"dark_sight_ft": 15}, {"gear": [*who.get("gear", []), LANTERN]}, *[{}] * 7]
        )
        who |= {"gear": who.get("gear", []) + ["iron key"] * (random.random() < 0.4)}
    if not (plan := scene.get("map")):
        scene["light"] = light
        return
    starts = [(random.randint(2, 14) * 5, random.randint(2, 18) * 5) for _ in range(3)]
    locks = [{"lock": 21}, {"lock": 21, "key": "Iron key"}, {"lock": 21, "key": "Iron key"}, {}]
    plan |= {
        "light": random.choice([light, light, light, "bright"]),
        "ground": some_ground(random),
        "lights": [{"at": [random.uniform(5, 95), random.uniform(5, 95)], "light_ft": 15} for _ in range(2)],
        "windows": [[[x, y], [x + 25, y]] for x, y in starts],
        "doors": [door if door["open"] else door | random.choice(locks) for door in plan.get("doors", [])],
    }


def with_fallers(table):
    """Whoever stands over a pit is at the bottom of it."""
    patches = {key: find_patch(table.map, token.at) for key, token in table.map.tokens.items()}
    return replace(table, map=table.map.with_tokens({key: {"climb_ft": it.depth} for key, it in patches.items() if it}))


def some_scene(seed, *, with_a_pack=True, on_a_map=False, in_a_dungeon=False):
    """A table, its book and its sides."""
    random = Random(seed)
    book = book_with([read_pack(some_pack(random), "random.toml")] * with_a_pack)
    sides = ["party", "foes", "wolves"][: random.choice([2, 2, 3])]
    size = random.randint(13, 15) if seed % 25 == 0 else random.randint(len(sides), 7)
    cast = [some_fighter(random, f"F{at}", sides[at % len(sides)], with_a_pack) for at in range(size)]
    random.shuffle(cast)
    scene = {"characters": cast, "rulings": {name: value for name, value in RULINGS.items() if random.random() < 0.2}}
    if on_a_map:
        tokens = {who["name"]: {"at": [random.uniform(5, 95), random.uniform(5, 95)]} for who in cast}
        tokens |= {name: each | {"facing": random.uniform(0, 360)} for name, each in list(tokens.items())[::2]}
        scene["map"] = {"name": "Field", "width_ft": 100, "height_ft": 100, "tokens": tokens}
        scene["map"] |= some_walls(random) if random.random() < 0.7 else {}
    if in_a_dungeon:
        make_a_dungeon(random, scene)
    table = read_scene(scene, book).table
    return with_fallers(table) if on_a_map and in_a_dungeon else table, book, sides
