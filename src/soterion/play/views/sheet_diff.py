"""Describing an edit of a sheet as lines such as "level 2 → 3"."""

from collections.abc import Iterator

from soterion.rules.characters.character import GOODS, Character
from soterion.rules.characters.health import health_pool
from soterion.rules.characters.scores import modifier, score
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Model
from soterion.rules.schema.money import FOR_READING

_LABELS = {
    "class_": "class",
    "abilities": "own abilities",
    "height_ft": "height in feet",
    "open": "numbers shown",
    "bonus": "craft bonus",
}
_IDS_AND_SIGHT = {"id", "encounter_id", "last_seen"}
_HANDLED_SEPARATELY = {
    "attributes",
    "modifiers",
    "skills",
    "health_pool",
    "notes",
    "description",
    "merchant",
    "state",
    *GOODS,
}
_FROM_THE_BOOK = {"race": "races", "class_": "classes", "profession": "professions", "abilities": "abilities"}
_STATE_HANDLED_SEPARATELY = {"wounds", "core_wounds", "told", "out_of_sight", "conditions", "grip"}


def format_plainly(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value and isinstance(value, dict):
        return ", ".join(f"{key}={format_plainly(each)}" for key, each in value.items())
    if value and isinstance(value, list | tuple):
        return ", ".join(map(format_plainly, value))
    return "none" if value in (None, "", {}, [], ()) else str(value)


def _describe_change(label: str, was: object, now: object) -> Iterator[str]:
    if was != now:
        yield f"{label} {format_plainly(was)} → {format_plainly(now)}"


def _dump_field(record: Model, field: str) -> object:
    return record.model_dump(include={field}, by_alias=False, context=FOR_READING).get(field)


def _compare_fields(old: Model, new: Model, without: set[str], prefix: str = "") -> Iterator[str]:
    for field in type(new).model_fields:
        if field not in without and getattr(old, field) != getattr(new, field):
            before, after = (_dump_field(each, field) for each in (old, new))
            yield from _describe_change(prefix + _LABELS.get(field, field.replace("_", " ")), before, after)


def _compare_goods(old: Character, new: Character, field: str, rules: Ruleset) -> Iterator[str]:
    def describe(goods: inventory.Goods) -> str:
        number = inventory.how_many(goods)
        details = goods.model_dump(include={"damage", "price", "bonus"}, exclude_defaults=True)
        more = ", ".join(f"{_LABELS.get(key, key)} {_dump_field(goods, key)}" for key in details)
        title = inventory.title(goods, rules.book) + ("" if number == 1 else f" ×{number}")
        return f"{title} ({more})" if more else title

    before, kept = {each.id: each for each in getattr(old, field)}, {each.id for each in getattr(new, field)}
    gains, loses = ("now wears", "no longer wears") if field == "armor" else ("gains", "loses")
    yield from (f"{loses} {describe(each)}" for key, each in before.items() if key not in kept)
    for goods in getattr(new, field):
        if goods.id and goods.id in before:
            prefix = f"{inventory.title(goods, rules.book)} "
            yield from _compare_fields(before[goods.id], goods, {"id", "listed"}, prefix)
        else:
            yield f"{gains} {describe(goods)}"


def _list_names(who: Character, field: str, rules: Ruleset) -> list[str]:
    """Return the names of the entries that a field holds, or the id of one whose pack is gone."""
    held, entries = getattr(who, field) or (), getattr(rules.book, _FROM_THE_BOOK[field])
    return [entries[key].name if key in entries else key for key in ([held] if isinstance(held, str) else held)]


def describe_sheet_changes(old: Character, new: Character, rules: Ruleset) -> Iterator[str]:
    yield from _compare_fields(old, new, {*_IDS_AND_SIGHT, *_HANDLED_SEPARATELY, *_FROM_THE_BOOK})
    for field in _FROM_THE_BOOK:
        yield from _describe_change(
            _LABELS.get(field, field), _list_names(old, field, rules), _list_names(new, field, rules)
        )
    for each in Attribute:
        if old.attributes.get(each) != new.attributes.get(each):
            yield f"{each.label} {score(old, each, rules)} → {score(new, each, rules)}"
        if old.modifiers.get(each) != new.modifiers.get(each):
            yield f"{each.label} modifier {modifier(old, each, rules).value} → {modifier(new, each, rules).value}"
    if old.health_pool != new.health_pool or health_pool(old, rules) != health_pool(new, rules):
        yield f"Health Pool {health_pool(old, rules)} → {health_pool(new, rules)}"
    for key in old.skills | new.skills:
        skill = rules.book.known_skill(key)
        yield from _describe_change(skill.name if skill else key, old.skills.get(key), new.skills.get(key))
    for field in GOODS:
        yield from _compare_goods(old, new, field, rules)
    yield from _compare_fields(old.state, new.state, _STATE_HANDLED_SEPARATELY)
    yield from _describe_change(
        "conditions", *([each.described for each in who.state.conditions] for who in (old, new))
    )
    yield from _describe_change("grip", *(who.state.grip and who.state.grip.kind for who in (old, new)))
    if old.description != new.description:
        yield "description changed"
    if old.merchant != new.merchant:
        yield "shop changed"
    if old.notes != new.notes:  # they can run to pages
        yield "notes changed"
