"""Changing any field of a character."""

from collections import defaultdict
from typing import Any, ClassVar, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import fold, spelling
from soterion.play.actions.base import Action
from soterion.play.actions.finding import find_other
from soterion.play.actions.goods.parcels import avoid_hidden_id
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects.player_edits import apply_player_edit
from soterion.play.effects.unique_names import free_character_names
from soterion.play.effects.wounds import update_character
from soterion.play.state.audience import ONLOOKER, has_open_numbers, make_known_sheet
from soterion.play.views.sheet_diff import describe_sheet_changes
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import GOODS, Character, read_character
from soterion.rules.characters.health import set_vitals, vitals
from soterion.rules.characters.pools import misspelt
from soterion.rules.equipment.inventory import Goods, resized
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Line, Points, Signed, located
from soterion.rules.schema.lookups import ATTRIBUTES, Who, goods_id
from soterion.rules.validation import beyond, breaches, missing

_TABLES = ("attributes", "modifiers", "skills")
_IDS = ("id", "encounter_id", "portrait")


def allow_breaches(draft: Draft, broken: list[str], shown: bool) -> None:
    """Log the limits that a sheet breaks, which the Narrator may allow. Refuse them from a player."""
    if broken and draft.seat:
        raise Refusal("\n".join([*broken, "Only the Narrator can allow that"]))
    for problem in broken:
        draft.say(f"Allowed, though: {problem}", audience=players_if(shown))


class Edit(Action):
    """Change any field of a character. This is also how one gains a level."""

    do: Literal["edit"] = "edit"
    target: Who
    set: dict[str, Any] = Field(default={})
    """Fields as on a sheet. Attributes, modifiers, skills and state change key by key; rank 0 removes a skill."""
    reset: tuple[Line, ...] = Field(default=(), max_length=limits.ITEMS)
    """Fields to put back to their defaults, such as "initiative" or "modifiers.agility"."""
    health: Points | None = None
    """What is left in the Health Pool."""
    core: Signed | None = None

    has_form = False
    preparable = True
    for_players = True
    while_down = True
    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}

    @property
    def doer(self) -> str:
        return self.target

    def play(self, draft: Draft) -> None:
        who = draft.who(self.target, "target")
        # A player edits the sheet as they know it, so that no answer depends on what they do not.
        known = make_known_sheet(who, draft.seat)
        new = located(lambda: self._apply_changes(draft, known), "set")
        if draft.seat:
            if self.health is not None or self.core is not None:
                raise Forbidden("Only the Narrator can change Health or Core")
            new = apply_player_edit(draft, who, known, new)
        new = set_vitals(resized(who, new, draft.book), draft.rules, health=self.health, core=self.core)
        if new.name != who.name:
            if draft.seat:
                free_character_names(draft, new.name)
            if any(spelling(each.name) == spelling(new.name) for each in draft.table.characters if each.id != who.id):
                raise Refusal(f"The name {new.name} is taken")
            draft.say(f"{who.name} is now called {new.name}", who, new)
        if not self._log_changes(draft, who.but(name=new.name), new) and new.name == who.name:
            raise Refusal(f"That would change nothing about {who.name}")
        update_character(draft, new)
        broken = beyond(breaches(new, draft.rules), breaches(who, draft.rules))
        allow_breaches(draft, broken, has_open_numbers(who) and has_open_numbers(new))

    def _log_changes(self, draft: Draft, old: Character, new: Character) -> bool:
        """Log each change for those who may know of it. Return False if nothing changed."""
        was, now = vitals(old, draft.rules), vitals(new, draft.rules)
        shown = has_open_numbers(old) and has_open_numbers(new)
        asked = (("Health", self.health, was.health, now.health), ("Core", self.core, was.core, now.core))
        typed = [f"{word} {one} → {two}" for word, wanted, one, two in asked if wanted is not None]

        def known_to(seat: str | None) -> list[str]:
            if seat and not shown:
                return []
            before, after = make_known_sheet(old, seat), make_known_sheet(new, seat)
            return [*describe_sheet_changes(before, after, draft.rules), *typed]

        def log(changes: list[str], told: list[str], audience: Readers | tuple[str, ...]) -> None:
            if news := [each for each in changes if each not in told]:
                draft.say(f"{new.name}: {'; '.join(news)}", audience=audience)

        public, everything = known_to(ONLOOKER), known_to(None)
        own = known_to(new.id) if new.in_party else public
        log(public, [], Readers.PLAYERS)
        log(own, public, (new.id,))
        log(everything, own, Readers.NARRATOR)
        return bool(everything)

    def _apply_changes(self, draft: Draft, who: Character) -> Character:
        typed = Character.tidy(self.set)
        if "creature" in typed:
            raise BadInput("creature: is only for making a new character")
        if draft.seat and typed.get("abilities", who.abilities) not in (who.abilities, list(who.abilities)):
            raise Forbidden("Only the Narrator can change abilities")  # before a lookup could name a creature's
        if "portrait" in typed:
            raise BadInput("portrait: is uploaded at the web table")
        if typed.keys() & _IDS:
            raise BadInput("an id cannot be changed")
        known = draft.known_book
        book = known.but(lenient=True) if missing(who, known) else known
        patch = read_character({"name": who.name, "size": who.size} | typed, book)
        changes = {field: getattr(patch, field) for field in typed}
        for field in changes.keys() & _TABLES:
            changes[field] = getattr(who, field) | changes[field]
        if "gear" in changes:
            gear = (_keep_spelling(item, who, book) if draft.seat else item for item in patch.gear)
            changes["gear"] = tuple(avoid_hidden_id(draft, item) for item in gear)
        if "pools" in changes and not draft.seat:
            for fault in misspelt(patch.pools, book, draft.table.characters):
                draft.caution(False, f"{fault[0].upper()}{fault[1:]}")
        for field in changes.keys() & GOODS:
            changes[field] = _keep_ids(getattr(who, field), changes[field])
        if "skills" in changes and not who.tier:
            changes["skills"] = {skill: rank for skill, rank in changes["skills"].items() if rank}
        if "side" in changes:  # another spelling of a side would make foes of its members
            sides = {fold(each.side): each.side for each in draft.table.characters if each.id != who.id}
            changes["side"] = sides.get(fold(patch.side), patch.side)
        if grip := patch.state.grip:
            holder = find_other(draft, who, grip.by, "state.grip.by")
            patch = patch.having(grip=grip.but(by=holder.id))
        if "state" in changes:
            given = {each: getattr(patch.state, each) for each in patch.state.model_fields_set}
            changes["state"] = who.state.but(**given)
        for path in self.reset:
            head, _, key = path.partition(".")
            (field,) = Character.tidy({head: None})
            if key and field in _TABLES:
                proper = known.skill(key).id if field == "skills" and key not in who.skills else key
                proper = proper if field == "skills" else ATTRIBUTES.find(key)
                changes[field] = {k: v for k, v in changes.get(field, getattr(who, field)).items() if k != proper}
            elif key or field in ("name", *_IDS):
                raise BadInput(f"{path} cannot be reset")
            else:
                changes[field] = Character.model_fields[field].default
        if changes.get("encounter", who.encounter) != who.encounter:
            changes["encounter_id"] = ""
        return who.but(**changes)


def _keep_spelling(item: Item, who: Character, book: Book) -> Item:
    """Keep a sheet's own "Torch", typed before the book listed one, from turning into the book's when it is retyped."""
    alike = [each for each in who.gear if goods_id(book, each.name) == item.name]
    own = next((each for each in alike if each.id == item.id), alike[0] if len(alike) == 1 else None)
    return item.but(name=own.name) if own else item


def _keep_ids(old: tuple[Goods, ...], new: tuple[Goods, ...]) -> tuple[Goods, ...]:
    """Give each of the retyped goods the id of an old one with the same name, if there is one."""
    ids: dict[str, list[str]] = defaultdict(list)
    for each in reversed(old):
        ids[each.name].append(each.id)
    return tuple(each.but(id=ids[each.name].pop() if ids[each.name] else "") for each in new)
