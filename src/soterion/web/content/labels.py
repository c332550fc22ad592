"""What the content editor calls things, and what it offers for the fields that name something.

A field is found as "Class.field", else by its name alone. One that is not listed is labelled by its name.
"""

from collections.abc import Mapping

from soterion.rules.characters.scores import MELEE
from soterion.rules.schema.abilities import HELPED
from soterion.rules.schema.book import Book
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.enums import Attribute, Category
from soterion.web.content.form_parts import Offers

KINDS = {
    "abilities": "ability",
    "conditions": "condition",
    "pools": "pool",
    "classes": "class",
    "professions": "profession",
    "races": "race",
    "skills": "skill",
    "weapons": "weapon",
    "armor": "armor",
    "gear": "gear",
    "creatures": "creature",
    "tables": "random table",
    "shops": "shop",
}
OFFERED_AT_FIRST = ("classes", "professions", "races", "skills")
"""The kinds that are made for players to choose from. A new entry of any other starts as a secret."""
STEPS = {
    "attack": "Attack",
    "check": "Check",
    "resist": "Resist",
    "damage": "Damage",
    "heal": "Heal",
    "condition": "Lay a condition",
    "lift": "Lift a condition",
}
LABELS = {
    "aliases": "Other names",
    "ammunition_for": "Ammunition for",
    "attack": "Skill",
    "AttackStep.failure": "On a miss",
    "AttackStep.success": "On a hit",
    "burns_hours": "Burns for, in hours",
    "check": "Rolls",
    "class_": "Class",
    "consumed": "Used up",
    "craft": "Made by",
    "dark_sight_ft": "Dark sight, in feet",
    "device": "Lock or trap",
    "Gear.kit": "Crafting kit",
    "kit_for": "A kit only for",
    "doublet": "Is a doublet",
    "failure": "On a failure",
    "group": "Weapon group",
    "heal": "Amount",
    "health_per_level": "Health a level",
    "health_pool": "Health Pool",
    "height_ft": "Height, in feet",
    "lift": "Condition",
    "light_ft": "Sheds light, in feet",
    "needs_doublet": "Needs a doublet",
    "note": "Note, for the Narrator alone",
    "offered": "Offered to players",
    "per": "Ranks a point",
    "range_ft": "Range, in feet",
    "reach_ft": "Reach, in feet",
    "resist": "Resists with",
    "ResistStep.failure": "If not resisted",
    "ResistStep.success": "If resisted",
    "Skill.bonus": "Passive bonus",
    "Skill.limit": "Rank limit",
    "soaked": "Soaked by armor",
    "success": "On a success",
    "to": "Bonus to",
    "TableEntry.count": "How many",
    "TableEntry.name": "Called",
    "TableEntry.table": "Also roll on",
    "Character.weapons": "Attacks and weapons",
    "weight_lb": "Weight, in pounds",
    "when": "Trigger",
}
_PRICE = "Drachma, or coins such as 2 silver. With none, it is not for sale."
HINTS = {
    "aliases": "",
    "AttackStep.damage": "A number, or dice such as 2d8+3.",
    "DamageStep.damage": "A number, or dice such as 2d8+3.",
    "heal": "A number, or dice such as 2d8+3.",
    "difficulty": "A category or a number.",
    "entries": "",
    "lines": (
        "One entry on each line. Start one with 3x to make it three times as likely, or paste a table that is numbered "
        "1-3, 4, 5-6. A line can give more: A lost purse | money: 2d6 drachma | goods: knife"
    ),
    "reach_ft": "On a map, how far it reaches in melee, if that differs from its group.",
    "escape": "The check that ends it.",
    "note": "",
    "offered": (
        "Ticked, players can read it under Rules, and buy or choose it. "
        "Unticked, it is unknown to them until one of the party has it."
    ),
    "price": "Drachma, or coins such as 2 silver.",
    "Gear.price": _PRICE,
    "WeaponKind.price": _PRICE,
    "Character.skills": "Teeth and claws roll Natural Weapons.",
    "Character.weapons": "Each natural weapon has a slot of its own.",
    "Weapon.group": "Leave this and the damage blank for a listed weapon.",
    "success": "",
    "situations": "The named difficulties that it uses.",
}
WORDS = {
    "action": "An action",
    "nothing": "No time",
    "hit": "On its owner's hit",
    "struck": "When its owner is hit",
    "round-end": "At each round's end",
    "target": "The target",
    "self": "The user",
    "rest": "With rest",
    "fight": "With rest, and after each fight",
}
ROWS = {
    "abilities": ("ability",),
    "aliases": ("name",),
    "armor": ("piece",),
    "attributes": ("attribute", "Score"),
    "Race.attributes": ("attribute", "Change"),
    "bonuses": ("bonus", "Amount"),
    "cost": ("pool", "Points"),
    "damage_by_size": ("size", "Damage"),
    "dice": ("attribute", "Dice"),
    "entries": ("entry",),
    "gear": ("item",),
    "gifts": ("gift",),
    "levels": ("level", "Gives"),
    "modifiers": ("attribute", "Modifier"),
    "pools": ("pool", "Points"),
    "prevents": ("deed",),
    "skills": ("skill", "Rank"),
    "stock": ("ware",),
    "weapons": ("attack",),
}
"""What one row is called and, in a table, its second column."""
CHOSEN_FROM = {
    "abilities": "abilities",
    "ammunition": "gear",
    "ammunition_for": "groups",
    "class_": "classes",
    "craft": "crafts",
    "kit_for": "crafts",
    "cut": "cuts",
    "fuel": "gear",
    "group": "groups",
    "hindrance": "hindrances",
    "kit": "gear",
    "profession": "professions",
    "race": "races",
    "situations": "situations",
    "TableEntry.creature": "foes",
    "TableEntry.table": "tables",
    "tier": "tiers",
}
SUGGESTED_FROM = {
    "attack": "skills",
    "bonuses": "helped",
    "check": "rolled",
    "condition": "conditions",
    "cost": "pools",
    "difficulty": "categories",
    "Item.name": "goods",
    "lift": "conditions",
    "pools": "pools",
    "resist": "rolled",
    "skill": "limits",
    "skills": "skills",
    "weapon": "weapons",
}


def list_offers(book: Book) -> Offers:
    def names(entries: Mapping[str, Entry]) -> dict[str, str]:
        return dict(sorted(((key, each.name) for key, each in entries.items()), key=lambda pair: pair[1]))

    sections = (*KINDS, "hindrances", "tiers")
    found = {section: names(getattr(book, section)) for section in sections}
    levels = (level for each in book.classes.values() for level in each.levels.values())
    pools = (*book.pools, *(key for each in book.abilities.values() for key in each.cost))
    return found | {
        "categories": {each.value: each.label for each in Category},
        "crafts": names({key: skill for key, skill in book.skills.items() if skill.effect == "craft"}),
        "cuts": {key: key.capitalize() for key in book.cuts},
        "foes": found["creatures"] | {key: each.name for key, each in book.tiers.items()},
        "goods": found["gear"] | {key: each.name for key, each in book.wearables.items()},
        "groups": names({key: skill for key, skill in book.skills.items() if skill.reach}),
        "helped": {key: key.capitalize() for key in HELPED} | found["skills"],
        "limits": {MELEE: MELEE} | found["skills"],
        "pools": {key: book.pool_name(key) for key in (*pools, *(key for level in levels for key in level.pools))},
        "rolled": {each.value: each.label for each in Attribute} | found["skills"],
        "situations": {key: key.capitalize() for key in book.situations},
    }
