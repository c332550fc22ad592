"""The base classes `Action` and `Move`.

An action is declared once. Scenario files, the library, the API, the menus and the forms all derive from its class.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field

from soterion import limits
from soterion.dice.notation import read_faces
from soterion.errors import Forbidden
from soterion.names import spelling
from soterion.play.actions.requirements import require_resisted
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.play.map.reach import may_be_hindered
from soterion.play.state.events import EntryLayout
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.combat.attacks import Circumstances
from soterion.rules.combat.slots import SlotKind, idle_opening, loses_attack
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Situation
from soterion.rules.schema.enums import Motion
from soterion.rules.schema.fields import Line, Model, Whole, parts_of
from soterion.rules.schema.lookups import Names, Who


def _parse_faces(value: Any) -> Any:
    return read_faces(value) if isinstance(value, str) else value


_NAMED = {kind: kind for kind in ("character", "device", "chest", "map", "scene")}
_NAMED |= {"characters": "character", "shots": "character"}
_NARRATORS_CALLS = {
    "aware": "whether a target sees it coming",
    "motion": "that a target moves otherwise than the map shows",
    "distance_ft": "that a distance is not the one on the map",
    "difficulty": "that this has another difficulty",
    "free": "that a check in a fight takes no slot",
    "no_tools": "that a job needs no tools",
}
Face = Annotated[int, Field(ge=-limits.QUANTITY, le=limits.QUANTITY), Whole]


@dataclass(frozen=True)
class Offered:
    """An annotation that says how a form shows a field, where its name and type are not enough."""

    label: str = ""
    to: Literal["everyone", "the Narrator", "nobody"] = "everyone"
    among: Literal["all", "the able", "the fallen", "the party"] = "all"
    """The characters that it lists."""
    needed: bool = False
    """A file may leave it out, but a form may not."""


class Menu(StrEnum):
    """The sections of the list of all actions, in order."""

    CHECKS = "Checks"
    ATTACKS = "Attacks"
    FIGHT = "In a fight"
    HEALTH = "Health and experience"
    GOODS = "Money and goods"
    STASH = "Common purse and stash"
    SCENE = "The scene"


DECLARED: dict[str, type["Action"]] = {}
"""Every action class by its word, internal ones included."""
Approach = Annotated[bool, Offered(to="nobody")]


class Action(Model):
    """Anything that can happen at a table."""

    do: str
    id: Line | None = None
    """Sent again with the same id, an action is applied once."""
    dice: Annotated[tuple[Face, ...], Field(max_length=limits.DICE), BeforeValidator(_parse_faces)] | None = None
    """Faces from real dice, for everything that the action rolls, in order."""
    roll_others: bool = False
    """Where the typed dice run out, the program rolls for everyone but the actor."""
    roll_rest: bool = False
    """Where the typed dice run out, the program rolls all the rest."""
    force: bool = False
    """The Narrator's override of a refusal that comes from a game rule."""

    word: ClassVar[str] = ""
    """The value of `do`, filled in when the class is declared."""

    # Who may take it, and where.
    for_players: ClassVar[bool] = False
    """A player may take it for their own character. Otherwise it is the Narrator's alone."""
    while_down: ClassVar[bool] = False
    """A player may take it for a character who is unconscious, dying or dead."""
    while_helpless: ClassVar[bool] = False
    """It may be taken under a condition that prevents acting."""
    preparable: ClassVar[bool] = False
    """It may be taken in a scene that is not open, through `prepare`."""
    meets_hidden_traps: ClassVar[bool] = False
    """It may set off a trap that players do not know of, even with no map."""
    internal: ClassVar[bool] = False
    """It names a file that only the web table stores, so scenarios and programs cannot send it."""

    # How the pages offer it.
    label: ClassVar[str] = ""
    """The text of its button. By default, its word with a capital and spaces."""
    menu: ClassVar[Menu | None] = None
    """Its section in the list of all actions. With one, the search box and characters' cards offer it too."""
    fight_only: ClassVar[bool] = False
    """It is offered only during a fight."""
    has_form: ClassVar[bool] = True
    """Its form is generated from its fields. Turn this off if it has a page or a map tool of its own."""
    one_tap: ClassVar[bool] = False
    """Its button in the turn panel takes it at once, with no form."""
    is_idle: ClassVar[bool] = False
    """It is a way of doing nothing, so advice lists it after equally good moves."""
    tied_to_slot: ClassVar[bool] = False
    """Its form is refused once the slot for which it was drawn has passed."""
    ticks_targets: ClassVar[bool] = False
    """It takes `target` or `targets`, and its form has one list of ticks for both."""
    tucked: ClassVar[tuple[str, ...]] = ()
    """The fields under "More options", besides the adjustments that every roll has there."""
    situations_from: ClassVar[str] = ""
    """The skill whose situations its difficulty can name, if it has no `skill` field."""

    entry_layout: ClassVar[EntryLayout] = "plain"
    prepares: ClassVar[bool] = False
    """Where no player is told of it, it counts as preparing, which pages keep out of the log of play."""
    indexed: ClassVar[bool] = False
    """The web table can find its entries without reading the whole log."""
    naming_fields: ClassVar[dict[str, str]] = {}
    """The kind of thing that each field names, such as a character or a map. It is read from the annotations."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Register a class that gives `do` a new value."""
        super().__pydantic_init_subclass__(**kwargs)
        cls.naming_fields = {
            field: _NAMED[part.what]
            for field, info in cls.model_fields.items()
            for part in parts_of(info)
            if isinstance(part, Names) and part.what in _NAMED
        }
        word = cls.model_fields["do"].default
        if isinstance(word, str) and word != cls.word:
            if word in DECLARED:
                raise TypeError(f"{cls.__name__} and {DECLARED[word].__name__} are both called {word!r}")
            DECLARED[word], cls.word = cls, word
            cls.label = vars(cls).get("label") or word.replace("-", " ").capitalize()

    @classmethod
    def needless_fields(cls, actor: Character) -> set[str]:
        """Return the fields that this actor's form leaves out, because they would change nothing."""
        return set()

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        """Return the values with which the Narrator's form starts, by field."""
        return {}

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        """Return the fields that this character's player may not fill in now. Their form leaves them out."""
        fields = {"aware", "motion", "distance_ft"} if table.at(who) else {"aware"}
        # A typed difficulty would take the place of poor light and footing.
        return fields | {"difficulty"} if issubclass(cls, Circumstances) and may_be_hindered(table, who) else fields

    @staticmethod
    def rolled_against(situation: Situation) -> Situation:
        """Return a skill's situation as this action rolls against it, for the form's list of difficulties."""
        return situation

    @property
    def doer(self) -> str | None:
        """The character whose action it is."""
        actor: str | None = getattr(self, "actor", None)
        return actor

    @property
    def is_plain_attack(self) -> bool:
        """Whether it is an attack with the usual weapon, used in the usual way."""
        return False

    @property
    def largest_die(self) -> int:
        """The most sides among any dice that its own fields name."""
        return 0

    def permit(self, draft: Draft) -> None:
        """Raise `Forbidden` unless the draft's player may take this action."""
        if not self.for_players or self.force:
            raise Forbidden(f"Only the Narrator can {'force an action' if self.for_players else f'use {self.do!r}'}")
        if not self.doer or draft.who(self.doer).id != draft.seat:
            raise Forbidden(f"You act only for {draft.table[str(draft.seat)].name}")
        who = draft.table[str(draft.seat)]
        if not self.while_down:
            draft.require_awake(who)
            require_resisted(draft, who)
            if not self.while_helpless:
                draft.require_free(who, "acting")
        if typed := self.list_narrators_fields(draft.table, who) & self.model_dump(exclude_defaults=True).keys():
            raise Forbidden(f"Only the Narrator can say {_NARRATORS_CALLS[min(typed)]}")

    def request(self, draft: Draft) -> dict[str, Any]:
        """Return its fields as the log stores them, with ids in place of typed names."""
        fields = self.model_dump(mode="json", exclude_unset=True, exclude={"do"})
        for field, kind in self.naming_fields.items():
            if isinstance(typed := fields.get(field), list):
                fields[field] = [draft.resolved.get((kind, name), name) for name in typed]
            elif typed:
                fields[field] = draft.resolved.get((kind, typed), typed)
        return fields

    def naming(self, ids: Mapping[str, str]) -> Self:
        """Return it with ids in place of characters' names. `ids` is keyed by each name's spelling."""
        changes: dict[str, Any] = {}
        for field, kind in self.naming_fields.items():
            if kind == "character" and (typed := getattr(self, field)):
                found = [ids.get(spelling(name), name) for name in ([typed] if isinstance(typed, str) else typed)]
                changes[field] = found[0] if isinstance(typed, str) else tuple(found)
        return self.but(**changes)

    def play(self, draft: Draft) -> None:
        """Carry the action out on the draft, or raise `Refusal`."""
        raise NotImplementedError


class Move(Action):
    """An action of a conscious character, which in a fight takes their slot. Subclasses write `perform`."""

    actor: Who

    for_players = True
    tied_to_slot = True
    is_attack: ClassVar[bool] = False
    while_held: ClassVar[bool] = False
    """A character who is in a grip may spend a slot on it."""
    keeps_grip: ClassVar[bool] = False
    """The actor does not let go of those whom they hold."""
    whole_round: ClassVar[bool] = False
    fits: ClassVar[tuple[SlotKind, ...]] = (SlotKind.ACTION,)
    """The kinds of slot in which it can be made."""

    @property
    def takes_slot(self) -> bool:
        return True

    def needs_slot(self, draft: Draft) -> bool:
        """Return whether the move takes a slot. Override this, and not `takes_slot`, if that depends on the book."""
        return self.takes_slot

    def attacks(self, draft: Draft) -> bool:
        return self.is_attack

    @property
    def may_be_eased(self) -> bool:
        """Whether a player may type any difficulty. That is harmless where the Narrator decides what a success wins."""
        return False

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if isinstance(self, Challenge) and self.is_eased and not self.may_be_eased:
            raise Forbidden("Only the Narrator can make that roll easier, or set its number")

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        draft.require_able(who)
        require_resisted(draft, who)
        if self.needs_slot(draft):
            self._claim_slot(draft, who)
        if self.needs_slot(draft) and not self.while_helpless:
            draft.require_free(who, "attacking" if self.attacks(draft) else "acting")
        if self.attacks(draft) or (draft.slot and not self.while_held):
            draft.require(not who.state.grip, f"{who.name} is held, and can only escape or pass")
        if self.needs_slot(draft) and not self.keeps_grip:
            grips.let_go(draft, who)
        self.perform(draft, who)
        if draft.slot:
            self._use_slot(draft, who, draft.slot.kind)

    def _claim_slot(self, draft: Draft, who: Character) -> None:
        """Check that the slot is the actor's and suits the move. A move forced out of turn uses nobody's slot."""
        fight = draft.table.fight
        if not fight:
            return
        fighter, due = fight.fighter(who.id), draft.table.due(narrator=not draft.seat)
        draft.require(fighter, f"{who.name} is not in this fight; join it first")
        if not (fighter and due and due.slot.actor == who.id):
            awaited = draft.table[due.slot.actor].name if due else "the Narrator"
            draft.require(False, f"It is not {who.name}'s slot; wait for {awaited} to act or pass")
            return
        draft.due, slot = due, due.slot
        restricted = draft.rules.rulings.extra_slots_attack_only or self.whole_round or slot.kind is SlotKind.LOOSE
        if restricted and slot.kind not in self.fits:
            advice = {SlotKind.ACTION: "take another action", SlotKind.LOOSE: "loose or pass"}
            instead = advice.get(slot.kind, "attack or pass")
            draft.require(False, f"This is {who.name}'s {slot.kind.words} slot; {instead}")
        if self.whole_round and slot.kind is SlotKind.ACTION and fighter.motion is not Motion.STILL:
            draft.require(False, f"{who.name} has moved too far in this round to begin what takes all of it")
        if self.attacks(draft) and fighter.lost_attack and loses_attack(slot.kind, draft.rules):
            draft.require(False, f"{who.name} has lost this attack to a Disarm; pass, or do anything but attack")

    def _use_slot(self, draft: Draft, who: Character, kind: SlotKind) -> None:
        if loses_attack(kind, draft.rules):
            draft.change_fighter(who, lost_attack=False)
        if kind is SlotKind.LOOSE:
            draft.change_fighter(who, aim=None)
        if kind is SlotKind.ACTION:
            idle = None if self.whole_round else idle_opening(who, draft.rules)
            draft.change_fighter(who, opening=draft.opening or idle, moved=0)

    def perform(self, draft: Draft, who: Character) -> None:
        """Carry the move out, once the actor's state and slot have been checked."""
        raise NotImplementedError
