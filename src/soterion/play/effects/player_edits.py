"""What a player may change on their own sheet. Only the Narrator can change anything else."""

from soterion import limits
from soterion.errors import Forbidden, Refusal
from soterion.names import listed
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.play.text.player_edits import restore_narrator_parts
from soterion.rules.characters.belongings import Item, Place
from soterion.rules.characters.character import Character
from soterion.rules.characters.creation import points_left
from soterion.rules.characters.experience import experience, level_is_due, next_level_at
from soterion.rules.characters.health import health_per_level, health_pool, is_awake, status
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book, Ruleset

ALWAYS = ("name", "notes")
AT_EASE = ("level", "skills", "health_pool", "weapons", "gear")
"""Editable only while the character is awake and not in a fight."""
_CALLINGS = ("class_", "profession")
"""Editable like `AT_EASE`, but only if still unchosen, and together with a new level."""


def list_offered_fields(who: Character, rules: Ruleset, *, fighting: bool) -> tuple[str, ...]:
    """Return the fields that a player's Edit form offers. A level that is not due must be requested instead."""
    fields = _list_editable_fields(who, rules, fighting=fighting)
    return tuple(each for each in fields if each != "level" or level_is_due(who, rules.rulings))


def _list_editable_fields(who: Character, rules: Ruleset, *, fighting: bool) -> tuple[str, ...]:
    return ALWAYS if fighting or not is_awake(who, rules) else (*ALWAYS, *AT_EASE)


def explain_hindrance(table: Table, who: Character, rules: Ruleset) -> str:
    """Return why a player can neither gain a level nor trade just now, or "" if they can."""
    if not is_awake(who, rules):
        return f"{who.name} is {status(who, rules)}"
    return f"{who.name} is in a fight" if table.fight and table.fight.fighter(who.id) else ""


def count_missing_experience(table: Table, who: Character) -> int:
    """Return the experience that a character lacks for the next level, or 0 at a table that has awarded none."""
    needed = next_level_at(who, table.rulings) if any(each.experience for each in (who, *table.party)) else None
    return max(0, needed - experience(who, table.rulings)) if needed else 0


def apply_player_edit(draft: Draft, who: Character, known: Character, edited: Character) -> Character:
    """Apply a player's edits of the sheet they see (`known`) to the real one, or raise `Forbidden`."""
    rules, changed = draft.rules, [field for field, value in edited if value != getattr(known, field)]
    allowed = _list_editable_fields(who, rules, fighting=draft.fighter(who) is not None)
    unchosen = [field for field in _CALLINGS if not getattr(who, field) and edited.level == who.level + 1]
    if "level" in allowed:
        allowed += tuple(unchosen)
    if barred := [field.replace("_ft", "").replace("_", " ").strip() for field in changed if field not in allowed]:
        when = "In a fight, or while down, only" if set(changed) <= {*ALWAYS, *AT_EASE, *unchosen} else "Only"
        raise Forbidden(f"{when} the Narrator can change {listed(barred)}")
    if not set(changed) <= set(ALWAYS):
        draft.require(not draft.table.must_resist(who), f"{who.name} has yet to roll to resist; do that first")
    new = who.but(**{field: getattr(edited, field) for field in changed})
    if "notes" in changed:
        new = new.but(notes=restore_narrator_parts(who.notes, edited.notes))
        if len(new.notes) > limits.TEXT_LENGTH:
            raise Refusal(f"Notes have at most {limits.TEXT_LENGTH:,} characters. Shorten them, or use the journal")
    fault = _find_growth_fault(who, new, rules) or _find_weapon_fault(who, new)
    if fault := fault or _find_gear_fault(who, new, draft.known_book):
        raise Forbidden(f"Only the Narrator can {fault}")
    if new.level > who.level and (short := count_missing_experience(draft.table, who)):
        raise Forbidden(f"{who.name} is {short:,} experience short of level {new.level}; only the Narrator can give it")
    if new.level > who.level and not level_is_due(who, rules.rulings):
        raise Forbidden(f"Only the Narrator can give level {new.level}; ask for it under “Gain a level”")
    return new


def _find_growth_fault(old: Character, new: Character, rules: Ruleset) -> str | None:
    levels = new.level - old.level
    if levels not in (0, 1):
        return "do more to a level than gain the next"
    taken_up = old.but(class_=new.class_, profession=new.profession)
    most = health_pool(taken_up, rules) + levels * health_per_level(taken_up, rules)
    if health_pool(new, rules) > most:
        return f"raise the Health Pool above {most}"
    if any(new.rank(skill) < rank for skill, rank in old.skills.items()):
        return "take back ranks"
    if new.skills != old.skills and (over := min(0, points_left(old, rules)) - points_left(new, rules)) > 0:
        return f"give more ranks than there are points for: that is {over} too many"
    return None


def _find_weapon_fault(old: Character, new: Character) -> str | None:
    """Return what is not allowed, if anything. A player may only stow, draw or discard a weapon."""
    had = {each.id: each for each in old.weapons}
    for weapon in new.weapons:
        if not (was := had.get(weapon.id)):
            return f"add a weapon; buy the {weapon.name} in the shop"
        more = (weapon.count is None) != (was.count is None) or inventory.how_many(weapon) > inventory.how_many(was)
        if more or weapon.but(place=was.place, count=was.count) != was:
            return f"change the {weapon.name}'s numbers"
        if was.place is Place.DROPPED and weapon.place is not Place.DROPPED:
            return f"do that; pick up the {weapon.name}"
    return None


def _find_gear_fault(old: Character, new: Character, book: Book) -> str | None:
    """Return what is not allowed, if anything. A player may use up gear, and add things with no price or use."""
    had = {each.id: each for each in old.gear}

    def is_ammunition(item: Item) -> bool:
        return any(inventory.quivers(new.but(gear=(item,)), weapon, book) for weapon in new.weapons)

    for item in new.gear:
        was = had.get(item.id)
        used_up = was and item.quantity <= was.quantity and item.but(quantity=was.quantity) == was
        plain = item == Item(name=item.name, quantity=item.quantity, id=item.id)
        if not used_up and not (plain and not book.lists(item.name) and not is_ammunition(item)):
            return f"add goods that have a price or a use; buy {inventory.title(item, book)} in the shop"
    for weapon in new.weapons:
        if inventory.quivers(old, weapon, book) and not inventory.quivers(new, weapon, book):
            return f"stop the {weapon.name}'s shots from being counted; set their quantity to 0"
    return None
