"""The working copy on which one action is played. If the action is refused, the draft is simply dropped."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from soterion.dice.rolls import Roll, roll_check
from soterion.dice.sources import Dice
from soterion.errors import Refusal, RuleRefusal
from soterion.names import Index
from soterion.play.draft.dice import ActionDice
from soterion.play.state.audience import Sight
from soterion.play.state.devices import Device
from soterion.play.state.events import Fact, Rolled, Said, Topic
from soterion.play.state.fight import Due, Fighter, Slot
from soterion.play.state.ids import assign_ids, is_id
from soterion.play.state.maps import Map
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.views.known_content import filter_book_for_players
from soterion.play.views.sight import Eye, is_seen
from soterion.rules.abilities.odds import Outlook
from soterion.rules.abilities.strike_odds import PlannedStrike
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake, status
from soterion.rules.checks.contests import Contest, contest
from soterion.rules.combat.attacks import Strike
from soterion.rules.combat.slots import Opening
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Origin, Status
from soterion.rules.schema.fields import located
from soterion.rules.terms import Breakdown, Term
from soterion.space.points import Point

_FOR_THE_FALLEN = {
    Status.UNCONSCIOUS: "healing or rest will wake them",
    Status.DYING: "another can give First Aid",
    Status.DEAD: "act with another character",
}


class Readers(Enum):
    """Who reads a line of the log."""

    NARRATOR = auto()
    PLAYERS = auto()  # unless the action is secret
    EVERYONE = auto()  # even if a secret roll led to it


def players_if(shown: object) -> Readers:
    """Return the audience of a line that the players read only if `shown`."""
    return Readers.PLAYERS if shown else Readers.NARRATOR


@dataclass(frozen=True, slots=True)
class Prospect:
    """A roll that an action is about to make."""

    contest: Contest
    sight: Sight
    strike: PlannedStrike | None = None
    opposed: Contest | None = None
    """The opponent's roll, which will set the target number."""
    outlooks: tuple[tuple[str, Outlook], ...] | None = None
    """For an ability, by the name of each target whose numbers the viewer may know."""
    walk_ft: int = 0


class Paused(Exception):
    """Raised to stop a draft that has no dice, such as a preview, at its first roll."""


class Draft:
    """The table while an action is changing it, with the action's dice and the lines that it has logged."""

    def __init__(
        self, table: Table, book: Book, dice: ActionDice | None, *, seat: str | None, force: bool, salt: str = ""
    ) -> None:
        self.table = table
        self.book = book
        self._rules = Ruleset(book, table.rulings)
        self.dice = dice
        """None while only the odds are wanted."""
        self.seat = seat
        self.force = force
        self.salt = salt
        self.forced = False
        self.confirms_losses = False
        """Whether an action that loses something for good is refused until it is forced. Pages turn this on."""
        self.players_roll_to_resist = False
        """Whether a player is asked for a roll to resist, which the program would otherwise make for them."""
        self.keeps_foe_numbers = False
        """Whether a foe keeps its number on coming into sight, so that a script can go on using its name."""
        self.dismisses_at_once = False
        """Whether a dismissed foe goes at once, even if it is out of sight and players would still list it."""
        self.wants_odds = True
        self.blind = dice is None
        """In a trial run, traps and foes that the viewer does not know of have no effect."""
        self.passed: list[Eye] = []
        """The places from which the party looked around while moving."""
        self.glimpsed: set[str] = set()
        """The ids of the characters who crossed the party's view while moving."""
        self.walk_ft = 0
        """How far the actor walked to get within reach."""
        self.secret = False
        self.between_rounds = False
        self.told: list[Rolled | Said] = []
        self.prospects: list[Prospect] = []
        self.resolved: dict[tuple[str, str], str] = {}
        """The id that each typed name of a character or device turned out to mean."""
        self.due: Due | None = None
        """The slot that the action uses up."""
        self.opening: Opening | None = None

    @contextmanager
    def act_as_narrator(self) -> Iterator[None]:
        was = self.seat, self.force, self.forced
        self.seat, self.force = None, True
        yield
        self.seat, self.force, self.forced = was

    @property
    def slot(self) -> Slot | None:
        return self.due.slot if self.due else None

    @property
    def surprised(self) -> frozenset[str]:
        fighters = self.table.fight.fighters if self.table.fight else ()
        return frozenset(each.actor for each in fighters if each.surprised)

    @property
    def rules(self) -> Ruleset:
        if self._rules.rulings is not self.table.rulings:
            self._rules = Ruleset(self.book, self.table.rulings)
        return self._rules

    @property
    def known_book(self) -> Book:
        """The book in which to look up typed names. For a player it has only the entries that they know."""
        return filter_book_for_players(self.table, self.book) if self.seat else self.book

    def who(self, name: str, field: str = "actor") -> Character:
        """Find a character by id or typed name. A player gets the same error for a hidden one as for a missing one."""
        seen = (
            each for each in self.table.characters if name in (each.id, each.name) and not (self.seat and each.unseen)
        )
        found = next(seen, None) or self._find_typed(name, field)
        # Refused here, since any later refusal might tell how it is faring.
        self.require(not (self.seat and self.is_unseen(found)), f"{found.known_name} is out of sight")
        self.resolved["character", name] = found.id
        return found

    def _find_typed(self, name: str, field: str) -> Character:
        known = {each.known_name: each for each in self.table.characters if not (self.seat and each.hidden)}
        known |= {each.name: each for each in self.table.characters if not (self.seat and each.unseen)}
        found = next((each for each in known.values() if each.id == name), None) or known.get(name)
        if not found and is_id(name):
            raise Refusal("That character is no longer at the table")
        return found or located(lambda: Index("character", known).find(name), field)

    def is_unseen(self, who: Character) -> bool:
        """Return whether the character is hidden, or out of sight at this point of the action (G8)."""
        if who.hidden or who.in_party or not self.table.map:
            return who.hidden
        return not is_seen(self.table.find(who.id) or who, self.table, self.rules)

    def _numbers_open(self, who: Character) -> bool:
        return (who.in_party or who.open) and not self.is_unseen(who)

    def device(self, name: str) -> Device:
        known = self.table.list_known_devices() if self.seat else self.table.devices
        named = Index("device", {each.name: each for each in known})
        device = next((each for each in known if each.id == name), None) or named.get(name)
        if not device and is_id(name):
            raise Refusal("That device is no longer at the table")
        if not device:
            raise Refusal(f"There is no device called {name!r}{named.hint(name)}")
        self.resolved["device", name] = device.id
        if self.blind or self.dice is None:
            return device  # a preview must go as the player expects
        return next((each for each in self.table.devices if each.id == device.id), device)

    def map(self, name: str | None = None) -> Map:
        """Find a map by id or typed name. With no name, return the one in play."""
        if name is None:
            if not self.table.map:
                raise Refusal("No map is in play")
            return self.table.map
        found = next((each for each in self.table.maps if each.id == name), None)
        if not found and is_id(name):
            raise Refusal("That map is no longer at the table")
        found = found or located(lambda: Index("map", {each.name: each for each in self.table.maps}).find(name), "map")
        self.resolved["map", name] = found.id
        return found

    def scene(self, name: str | None = None) -> PreparedScene:
        """Find a scene by id or typed name. With no name, return the open one."""
        scenes = self.table.scenes
        if name is None:
            if not scenes.present:
                raise Refusal("No scene is open")
            return scenes.present
        found = scenes.find(name)
        if not found and is_id(name):
            raise Refusal("That scene has been removed")
        found = found or located(lambda: Index("scene", {it.name: it for it in scenes.listed}).find(name), "scene")
        self.resolved["scene", name] = found.id
        return found

    def find_map_holding(self, point: Point, name: str | None = None) -> Map:
        if not (ground := self.map(name)).holds(point):
            raise Refusal(ground.off(point))
        return ground

    def is_in_play(self, ground: Map) -> bool:
        return bool(self.table.map and self.table.map.id == ground.id)

    def put_map(self, ground: Map) -> None:
        if self.is_in_play(ground):
            self.change(map=ground)
        else:
            self.change(other_maps=tuple(ground if each.id == ground.id else each for each in self.table.other_maps))

    def change(self, **parts: Any) -> None:
        self.table = replace(self.table, **parts)

    def identify(self) -> None:
        """Give an id to everything that the action has added to the table so far."""
        self.table = assign_ids(self.table, self.salt)

    def put(self, who: Character) -> Character:
        """Store a character. If it is out of sight, the players go on knowing it as it was."""
        old = self.table.find(who.id) if self.table.map and not (who.hidden or who.in_party) else None
        who = who.changed_out_of_sight(old) if old and not old.hidden and self.is_unseen(old) else who.seen_afresh()
        self.change(characters=tuple(who if each.id == who.id else each for each in self.table.characters))
        return who

    def put_device(self, device: Device) -> None:
        """Store a device, or add it if it has no id yet."""
        if device.id:
            self.change(devices=tuple(device if each.id == device.id else each for each in self.table.devices))
        else:
            self.change(devices=(*self.table.devices, device))

    def change_fighter(self, who: Character, **changes: Any) -> None:
        fight, fighter = self.table.fight, self.fighter(who)
        if fight and fighter and any(getattr(fighter, field) != value for field, value in changes.items()):
            self.change(fight=fight.with_fighter(who.id, **changes))

    def fighter(self, who: Character) -> Fighter | None:
        return self.table.fight.fighter(who.id) if self.table.fight else None

    def require_awake(self, who: Character) -> None:
        if not is_awake(who, self.rules):
            state = status(who, self.rules)
            self.require(False, f"{who.name} is {state} and cannot act; {_FOR_THE_FALLEN.get(state)}")

    def require_free(self, who: Character, to: str) -> None:
        """Refuse if a condition prevents `to`, which is "moving", "attacking" or "acting"."""
        if condition := who.state.preventing(to):
            self.require(False, f"{who.name} is under {condition.name}, which prevents {to}")

    def require_able(self, who: Character) -> None:
        self.require_awake(who)
        self.require(not who.state.away, f"{who.name} has left the scene, and must join it again")

    def require(self, allowed: object, otherwise: str) -> None:
        """Enforce a game rule: refuse with `otherwise` unless `allowed`, or the Narrator forces the action."""
        if not allowed:
            if not self.force:
                raise RuleRefusal(otherwise)
            self.forced = True

    def caution(self, harmless: object, otherwise: str) -> None:
        """Refuse an easily overlooked loss until it is forced. This applies only if `confirms_losses` is on."""
        self.require(harmless or not self.confirms_losses, otherwise)

    def allow(self) -> None:
        """Mark that no rule can refuse the action from here on. A trial that wants no odds stops here."""
        if not self.wants_odds:
            raise Paused

    def dice_for(self, roller: Character, sight: Sight | None = None) -> Dice:
        if self.dice is None:
            raise Paused
        return self.dice.of(roller, sight)

    def contest(
        self, who: Character, using: Skill | Attribute, target: Breakdown, *, opponent: Character | None = None
    ) -> Contest:
        return contest(who, using, target, self.rules, opponent=opponent, surprised=who.id in self.surprised)

    def sight(self, contest: Contest, *, veiled: bool = False) -> Sight:
        actor, opponent = self.table[contest.actor_id], self.table.find(contest.opponent_id)
        sets_a_number = not contest.target.terms
        against_unseen = opponent and self.is_unseen(opponent) and (sets_a_number or not actor.in_party)
        if self.secret or self.is_unseen(actor) or against_unseen:
            return Sight.NONE
        if not self._numbers_open(actor):
            return Sight.NONE if sets_a_number else Sight.OUTCOME
        closed = opponent and not self._numbers_open(opponent) and not contest.public_target
        return Sight.OWN if veiled or closed else Sight.ALL

    def disclose_total(self, contest: Contest, label: str, rule: str) -> Contest:
        """Let players see a closed opponent's target number as one term, if the opponent is in sight."""
        opponent = self.table.find(contest.opponent_id)
        if not opponent or self._numbers_open(opponent) or self.is_unseen(opponent):
            return contest
        return replace(contest, public_target=Breakdown((Term(label, contest.target.total, Origin.RULING, rule),)))

    def foresee(self, strikes: Iterable[Strike], *, critical: bool = False, shares_roll: bool = False) -> None:
        """Record the coming strikes, so that a preview can show their odds. In real play this does nothing."""
        if self.dice is not None:
            return
        self.prospects = []
        for each in strikes:
            attacker, target = self.table[each.contest.actor_id], self.table[each.contest.opponent_id or ""]
            planned = PlannedStrike(each, attacker, target, self.surprised, critical, shares_roll)
            self.prospects.append(Prospect(each.contest, self.sight(each.contest), planned))

    def roll(self, contest: Contest, *, veiled: bool = False) -> Roll:
        """Roll a check and log it. If `veiled`, the players do not see the target number, as with a trap's."""
        sight = self.sight(contest, veiled=veiled)
        self.prospects = self.prospects or [Prospect(contest, sight)]
        roll = roll_check(
            self.dice_for(self.table[contest.actor_id], sight), contest.extra, f"{contest.actor}'s {contest.deed}"
        )
        self.measure(contest, roll, veiled=veiled)
        return roll

    def measure(self, contest: Contest, roll: Roll, *, veiled: bool = False) -> None:
        """Log a roll that has been made, as measured against this contest."""
        opponent, sight = self.table.find(contest.opponent_id), self.sight(contest, veiled=veiled)
        self.told.append(Rolled(contest, roll, str(contest.chance), sight, not (opponent and self.is_unseen(opponent))))

    def say(
        self,
        text: str,
        /,
        *about: Character,
        audience: Readers | tuple[str, ...] = Readers.PLAYERS,
        vague: str | None = None,
        instead: str | None = None,
        terms: Breakdown | None = None,
        topic: Topic | None = None,
        aside: bool = False,
        **facts: Fact,
    ) -> None:
        """Log a line, and add `facts` to the action's result. The Narrator always reads it in full.

        Args:
            text: The line. It may be empty, to record only facts.
            about: The characters that it names. Players read nothing if one of them is unseen.
            audience: Who else reads it: one of `Readers`, or the ids of the players to whom it is whispered.
            vague: What players read while the numbers of a character in `about` are closed. Empty hides the line.
            instead: What players read in any case, if that is not `text`.
            terms: The breakdown of the number in the line.
            topic: The heading under which an evening's recap recalls it.
            aside: Whether it tells of a side effect, and not of the action itself.
        """
        public: str | None = instead or text
        if vague is not None and not all(map(self._numbers_open, about)):
            public = vague or None
        kept_secret = self.secret and audience is Readers.PLAYERS
        if kept_secret or audience in (Readers.NARRATOR, ()) or any(map(self.is_unseen, about)):
            public = None
        seats = audience if isinstance(audience, tuple) else None
        self.told.append(Said(text, public, facts, terms, audience=seats, aside=aside, topic=topic))
