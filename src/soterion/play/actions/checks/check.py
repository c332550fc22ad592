"""Skill and attribute checks (D5 to D7, S)."""

from typing import Literal

from soterion.dice.rolls import Roll
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import fold
from soterion.play.actions.base import Action, Menu, Move
from soterion.play.actions.finding import find_other
from soterion.play.actions.goods.merchants import Haggle
from soterion.play.actions.locks.searching import roll_search, search_around
from soterion.play.draft.draft import Draft, Prospect, players_if
from soterion.play.effects import pits
from soterion.play.effects.unique_names import find_free_name, free_device_name
from soterion.play.state.audience import Sight, has_open_numbers
from soterion.play.state.checks import SKILL_FIELDS, CheckParameters
from soterion.play.state.devices import Device
from soterion.play.state.table import Table
from soterion.play.views.ground import count_feet_to_climb
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import Ascent, Disguise, Wall
from soterion.rules.checks import kits, skills
from soterion.rules.checks.contests import Challenge, Contest
from soterion.rules.checks.difficulty import Base
from soterion.rules.schema.content import Situation, Skill
from soterion.rules.schema.enums import Attribute, Category, Origin
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import ATTRIBUTES, Who
from soterion.rules.terms import Breakdown, Term


def _require_rollable(using: Skill | Attribute) -> Skill | Attribute:
    if isinstance(using, Skill) and not using.attribute:
        raise Refusal(f"{using.name} is passive: it counts by itself and is never rolled")
    return using


def find_haggle(draft: Draft, who: Character, trial: CheckParameters) -> Haggle | None:
    """Return the haggle that a check is, if it is a Haggle check against a merchant (T3)."""
    skill = draft.known_book.known_skill(trial.skill or "")
    if not (skill and skill.id == "haggle" and trial.target) or trial.against or trial.device:
        return None
    if not draft.who(trial.target, "target").merchant:
        return None
    called = {field: getattr(trial, field) for field in Challenge.model_fields}
    return Haggle(actor=who.id, target=trial.target, **called)


class Attempt:
    """One character's attempt at a check. The constructor raises any refusal, before a die is rolled."""

    def __init__(self, draft: Draft, who: Character, trial: CheckParameters) -> None:
        self.draft, self.who, self.trial = draft, who, trial
        using = trial.attribute or located(lambda: draft.known_book.skill(trial.skill or ""), "skill")
        self.skill = using if isinstance(using, Skill) else None
        self.effect = self.skill.effect if self.skill else None
        for field, owner in SKILL_FIELDS.items():
            if getattr(trial, field) and self.effect != owner:
                raise BadInput(f"{field}: belongs to a {owner.title()} check")
        self.using = _require_rollable(using)
        self.in_pit = self.effect == "climb" and count_feet_to_climb(draft.table.map, who.id) > 0
        self.ascent = self._find_ascent() if self.effect == "climb" and not self.in_pit else None
        if self.ascent and (wall := self.ascent.wall):
            unsaid = {field: value for field, value in wall if not getattr(trial, field)}
            self.trial = trial = trial.but(**unsaid)
        self.target = find_other(draft, who, trial.target) if trial.target else None
        self.device = draft.device(trial.device) if trial.device else None
        self.against = None
        if name := trial.against:
            against = ATTRIBUTES.get(name) or located(lambda: draft.known_book.skill(name), "against")
            self.against = _require_rollable(against)
        self.base = self._find_base()
        self.haggle = find_haggle(draft, who, trial)

    def _find_ascent(self) -> Ascent | None:
        """Return the climb that this roll continues or begins. A new height or difficulty begins a new one."""
        trial, state = self.trial, self.who.state
        ascent = state.believed.ascent if self.draft.seat else state.ascent
        if ascent and trial.height_ft in (None, ascent.height_ft):
            called = ascent.wall and (None if ascent.wall.veiled else ascent.wall.difficulty)
            if None in (trial.difficulty, called) or fold(str(trial.difficulty)) == fold(str(called)):
                return ascent
        if not trial.height_ft:
            return None
        wall = Wall(**{field: getattr(trial, field) for field in Wall.model_fields})
        return Ascent(feet=0, height_ft=trial.height_ft, wall=None if wall == Wall() else wall)

    def _find_base(self) -> Base:
        draft, trial, skill = self.draft, self.trial, self.skill
        attitude = skills.find_attitude_base(skill, self.target, draft.rules)
        carried = kits.find_best_kit(self.who, skill, draft.book) if skill and self.effect == "craft" else None
        base = trial.base(attitude or carried or Category.AVERAGE, skill, draft.rules)
        if not skill:
            return base
        kit = skills.missing_kit(self.who, skill, base, draft.rules)
        draft.require(not kit, f"{self.who.name} needs a {kit} for that; buy or borrow one")
        if self.effect == "craft" and isinstance(base, Situation) and base.id == kits.NO_KIT:
            why = "Crafting with no kit is possible only if the Narrator says that the job needs no tools (no_tools)"
            draft.require(trial.no_tools, why)
        return skills.distraction(trial.damage, skill, draft.rules) if trial.damage else base

    def _build_target_number(self) -> Breakdown:
        trial, rules = self.trial, self.draft.rules
        if self.against and self.target:
            setting = self.draft.contest(self.target, self.against, Breakdown(), opponent=self.who)
            if self.draft.dice is None:
                unrolled = Term(f"{setting.actor}'s {setting.deed}, to be rolled", 0, Origin.RULING)
                number = trial.target_number(unrolled, rules)
                trying = self.draft.contest(self.who, self.using, number, opponent=self.target)
                sight = self.draft.sight(trying, veiled=trial.veiled)
                self.draft.prospects = [Prospect(trying, sight, opposed=setting)]
            return trial.target_number(skills.mark(setting, self.draft.roll(setting), rules), rules)
        if self.device:
            return trial.target_number(Term(f"Finding {self.device.name}", self.device.find, Origin.TABLE), rules)
        weather = [skills.weather(self.base, rules)] if trial.bad_weather else []
        rope = pits.list_rope_steps(self.draft, self.who) if self.in_pit else []
        number = trial.target_number(self.base, rules, *weather, *rope)
        return number + skills.opposition(self.skill, self.target, rules) if self.skill else number

    def roll(self) -> bool:
        draft, trial, who = self.draft, self.trial, self.who
        if self.haggle and not draft.secret:
            return self.haggle.roll(draft, who, veiled=trial.veiled)
        is_search = self.skill and self.skill.id == "search" and not (self.device or self.target)
        if is_search and trial.difficulty is None and not (trial.steps or trial.modifier):
            found = roll_search(draft, who)
            self._tell_purpose()
            return found
        trying = draft.contest(who, self.using, self._build_target_number(), opponent=self.target)
        veiled = trial.veiled or bool(self.device)
        roll = draft.roll(trying, veiled=veiled)
        success = trying.won_by(roll)
        self._tell_purpose()
        if self.effect == "climb":
            self._climb(success)
        elif self.effect == "disguise":
            self._disguise(trying, roll, draft.sight(trying, veiled=veiled))
        elif trial.makes and success:
            self._make(trial.makes, trying, roll)
        elif is_search:
            search_around(draft, who, trying, roll)
        if self.device and success:
            # After a secret find it is for the Narrator to reveal the device.
            if not (draft.secret or draft.is_unseen(who)):
                draft.put_device(self.device.but(hidden=False))
            draft.say(f"{who.name} finds {self.device.name}", who, found=self.device.name)
        return success

    def _tell_purpose(self) -> None:
        if self.trial.purpose:
            self.draft.say(f"Purpose: {self.trial.purpose}", self.who)

    def _disguise(self, trying: Contest, roll: Roll, sight: Sight) -> None:
        who = self.draft.table[self.who.id]
        worn = Disguise(score=roll.total + trying.bonus.total, against=trying.target.total, fumble=roll.fumble)
        # Players who saw any of the roll know that the old disguise is gone.
        state = who.state if sight is Sight.NONE else who.state.after_roll(seen=True, disguise=None)
        self.draft.put(who.but(state=state.after_roll(seen=sight is Sight.ALL, disguise=worn)))

    def _climb(self, success: bool) -> None:
        draft, who = self.draft, self.draft.table[self.who.id]
        feet = skills.feet_climbed(who, success=success, rules=draft.rules)
        went = f"climbs {feet} ft" if feet > 0 else f"slips {-feet} ft" if feet else "gains no height"
        if self.in_pit:
            pits.climb_pit(draft, who, feet, went)
            return
        ascent = self.ascent
        if ascent and ascent == who.state.believed.ascent and who.state.ascent:
            ascent = who.state.ascent  # a secret roll may have gone further
        if not ascent:
            draft.put(who.but(state=who.state.after_roll(seen=not draft.secret, ascent=None)))
            draft.say(f"{who.name} {went}", who, feet=feet)
            return
        reached = max(0, min(ascent.height_ft, ascent.feet + feet))
        top = reached == ascent.height_ft
        state = who.state.after_roll(seen=not draft.secret, ascent=None if top else ascent.but(feet=reached))
        draft.put(who.but(state=state))
        where = "and reaches the top" if top else f"and is {reached} ft up of {ascent.height_ft}"
        draft.say(f"{who.name} {went}, {where}", who, feet=feet, climbed_ft=reached, at_top=top)

    def _make(self, name: str, trying: Contest, roll: Roll) -> None:
        draft, who = self.draft, self.who
        number = skills.device_target(trying.target.total, trying.margin(roll))
        unseen = draft.secret or draft.is_unseen(who)
        shown = has_open_numbers(who) and not (unseen or self.trial.veiled)
        # It replaces only the maker's own device of that name, and only if both are hidden or both are known.
        own = {each.name: each for each in draft.table.devices if (each.maker, each.hidden) == (who.id, unseen)}
        others = (each for each in draft.table.devices if each not in own.values() and (unseen or not each.hidden))
        name = find_free_name(name, (each.name for each in others))
        if not (earlier := own.get(name)):
            free_device_name(draft, name)
        made = Device(name=name, disable=number, open=shown, hidden=unseen, maker=who.id)
        draft.put_device(made.but(id=earlier.id, map=earlier.map) if earlier else made)
        draft.say(f"{who.name} makes {name}", who)
        draft.say(f"It takes {number} to disable", audience=players_if(shown), device_target=number)


class Check(Move, CheckParameters):
    """Roll a skill or an attribute."""

    do: Literal["check"] = "check"
    secret: bool = False
    """Players learn nothing of it."""
    free: bool = False
    """In a fight it needs no slot, as when resisting a poison."""

    menu = Menu.CHECKS
    tucked = ("against", "device", "purpose", "veiled", "secret", "free")

    @property
    def takes_slot(self) -> bool:
        return not (self.free or self.secret)

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        return {"no_tools", "free"} if table.fight else {"no_tools"}

    @property
    def may_be_eased(self) -> bool:
        return True

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.secret:
            raise Forbidden("Only the Narrator rolls in secret")

    def perform(self, draft: Draft, who: Character) -> None:
        if not self.secret and (haggle := find_haggle(draft, who, self)):
            if draft.seat:
                haggle.permit(draft)
            haggle.roll(draft, who, veiled=self.veiled)
            return
        draft.secret = self.secret
        Attempt(draft, who, self).roll()
        draft.secret = False


class StopClimbing(Action):
    """Give up a climb, and come down safely."""

    do: Literal["stop-climbing"] = "stop-climbing"
    actor: Who

    menu = Menu.CHECKS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if not (who.state.believed.ascent or (who.state.ascent and not draft.seat)):
            raise Refusal(f"{who.name} is not climbing")
        draft.put(who.back_on_the_ground())
        draft.say(f"{who.name} climbs down", who)
