"""Characters joining the scene, being revealed, leaving it and being dismissed."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.characters.edit import allow_breaches
from soterion.play.actions.finding import find_several
from soterion.play.actions.goods.loot import list_spoils
from soterion.play.actions.goods.parcels import describe_haul
from soterion.play.actions.requirements import require_own_slot
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects import turns
from soterion.play.effects.fog import remember_trap
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.effects.unique_names import (
    free_character_names,
    number_namesake,
    take_lowest_number,
    take_plainest_name,
)
from soterion.play.map.placing import place_newcomers, place_recruits
from soterion.play.state.ids import is_id
from soterion.rules.characters.character import Character, LastSeen
from soterion.rules.characters.creation import cautions
from soterion.rules.characters.health import is_awake
from soterion.rules.characters.roster import Recruit, expand_recruits
from soterion.rules.schema.fields import Name, locating
from soterion.rules.schema.lookups import DeviceName, Names, Several, Who
from soterion.rules.schema.money import Money
from soterion.rules.validation import problems


def _give_places(draft: Draft, group: Iterable[Character]) -> None:
    """Put newcomers on the map in play, since a character with no place could strike anyone from anywhere."""
    if ground := draft.table.map:
        draft.put_map(place_newcomers(ground, (draft.table[who.id] for who in group), draft.table, draft.rules))


class Join(Action):
    """New characters arrive, or one who stood by or had left joins in. In a fight they roll initiative."""

    do: Literal["join"] = "join"
    actor: Who | None = None
    characters: tuple[Recruit, ...] = Field(default=(), max_length=limits.CHARACTERS)
    """Newcomers, as in a scenario file. A single one gets a number only if its name is taken."""
    number_namesakes: Annotated[bool, Offered(to="nobody"), SkipJsonSchema()] = True
    """False only in entries of format 2, which a correction must play again under the names that they gave."""

    menu = Menu.SCENE
    preparable = True
    prepares = True

    def play(self, draft: Draft) -> None:
        if not (self.actor or self.characters):
            raise BadInput("join takes an actor, or new characters")
        if self.actor:
            who, fight = draft.who(self.actor), draft.table.fight
            if not who.state.away and (not fight or fight.fighter(who.id)):
                raise Refusal(f"{who.name} is already here")
            draft.say(f"{who.name} joins in", who)
            turns.enlist(draft, draft.put(who.having(away=False)))
            _give_places(draft, [who])
        for who in self._add_newcomers(draft):
            draft.say(f"{who.name} {'is in hiding' if who.hidden else 'arrives'}", who)
            if who.in_party:
                allow_breaches(draft, problems(who, draft.rules), not who.hidden)
                for caution in cautions(who, draft.rules):
                    draft.say(caution, audience=Readers.NARRATOR)
            if not (who.hidden or who.state.away or who.bystander):
                turns.enlist(draft, who)

    def _add_newcomers(self, draft: Draft) -> tuple[Character, ...]:
        """Add the new characters and return them. Visible ones are numbered as if there were no hidden ones."""
        there = len(draft.table.characters)
        if there + sum(recruit.count or 1 for recruit in self.characters) > limits.CHARACTERS:
            raise BadInput(f"characters: a table holds at most {limits.CHARACTERS} characters")
        for recruit in self.characters:
            ground = draft.find_map_holding(recruit.at) if recruit.at else None
            # Under fog it is hidden until it is seen, which may be at once.
            unseen = bool(ground and ground.fog and not (recruit.in_party or recruit.hidden))
            recruit = recruit.but(hidden=True) if unseen else recruit
            seen = tuple(who for who in draft.table.characters if recruit.hidden or not who.hidden)
            # A player's character who is sent twice is refused, not numbered.
            single = recruit.count == 1 or not (recruit.count or recruit.in_party)
            if single and self.number_namesakes:
                recruit = recruit.but(name=number_namesake(recruit.name, (who.name for who in seen)), count=None)
            if not recruit.hidden and (recruit.count or recruit.in_party or self.number_namesakes):
                with locating("characters"):
                    free_character_names(draft, *(who.name for who in expand_recruits((recruit,), seen)))
            with locating("characters"):
                new = expand_recruits((recruit,), draft.table.characters)
            # A sheet brought from elsewhere may still be in the grip of someone who is not here.
            draft.change(characters=(*draft.table.characters, *(who.having(grip=None).seen_afresh() for who in new)))
            draft.identify()
            if ground:
                group = draft.table.characters[-len(new) :]
                draft.put_map(place_recruits(ground, recruit, group, draft.table, draft.rules, when_seen=unseen))
        _give_places(draft, draft.table.characters[there:])
        return draft.table.characters[there:]


class Reveal(Action):
    """Show the players a hidden character, a prepared encounter or a device."""

    do: Literal["reveal"] = "reveal"
    target: Who | None = None
    encounter: Annotated[Name, Names("encounter")] | None = None
    device: DeviceName | None = None

    menu = Menu.SCENE
    preparable = True
    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}

    def play(self, draft: Draft) -> None:
        named = draft.who(self.target, "target").id if self.target else None
        encounter = self._find_encounter(draft)
        hiding = [it for it in draft.table.characters if it.hidden and (it.id == named or it.encounter_id == encounter)]
        device = draft.device(self.device) if self.device else None
        if not hiding and not (device and device.hidden):
            raise Refusal("Name a character, an encounter or a device that is hidden")
        if device:
            device = take_plainest_name(draft, device)
            draft.put_device(device.but(hidden=False))
            draft.say(f"{device.name} comes to light")
        for who in hiding:
            draft.put(who.but(hidden=False).having(away=False))
        _give_places(draft, hiding)
        names: list[str] = []
        for who in hiding:
            shown = draft.table[who.id]
            # A script that reveals it by its name will go on using that name.
            if not (draft.keeps_foe_numbers and who.id == named and self.target != who.id):
                shown = take_lowest_number(draft, shown)
            names.append(shown.name)
            draft.say(f"{shown.name} appears", audience=Readers.EVERYONE, revealed=[*names])
            if not shown.bystander:
                turns.enlist(draft, shown)

    def _find_encounter(self, draft: Draft) -> str | None:
        prepared = {who.encounter: who.encounter_id for who in draft.table.characters if who.hidden and who.encounter}
        if not self.encounter or is_id(self.encounter):
            return self.encounter
        index = Index("encounter", prepared)
        if not index.get(self.encounter):
            raise Refusal(f"No encounter called {self.encounter!r} is hidden{index.hint(self.encounter)}")
        return index.get(self.encounter)


class Leave(Action):
    """Flee, or leave the scene. The character is kept, and can join again."""

    do: Literal["leave"] = "leave"
    actor: Who

    menu = Menu.SCENE
    preparable = True
    for_players = True
    other_spellings: ClassVar[dict[str, str]] = {"target": "actor"}

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if who.state.away:
            raise Refusal(f"{who.name} has already left")
        if draft.seat:
            draft.require_able(who)
            draft.require_free(who, "moving")
            draft.require(not who.state.grip, f"{who.name} is held, and must escape first")
            if draft.fighter(who):
                require_own_slot(draft, who, "flee")
        draft.put(who.having(away=True))
        draft.say(f"{who.name} {'flees' if draft.table.fight else 'leaves'}", who)


def _caution_about_goods(draft: Draft, going: list[Character]) -> None:
    """Warn before the goods of the party or the fallen are lost. A standing foe simply leaves with its own."""

    def owned(group: list[Character]) -> str:
        goods = [each for who in group for each in list_spoils(who)]
        return describe_haul(sum((who.purse for who in group), Money(0)), goods, draft)

    fallen = owned([who for who in going if not (who.in_party or is_awake(who, draft.rules))])
    losses = [f"The fallen still have {fallen}, which would be lost; loot them first"] if fallen else []
    party = (who for who in going if who.in_party)
    losses += [f"{who.name} still has {has}, which would be lost" for who in party if (has := owned([who]))]
    draft.caution(not losses, "\n".join(losses))


class Dismiss(Action):
    """Take characters or a device off the table altogether."""

    do: Literal["dismiss"] = "dismiss"
    targets: Several = ()
    device: DeviceName | None = None

    label = "Clear away"
    menu = Menu.SCENE
    preparable = True

    def play(self, draft: Draft) -> None:
        going = find_several(draft, self.targets, "targets")
        device = draft.device(self.device) if self.device else None
        if not going and not device:
            raise BadInput("dismiss takes targets, or a device")
        _caution_about_goods(draft, going)
        # The players go on listing a foe that is out of sight (G8), unless it is dismissed a second time.
        remembered = [who for who in going if who.state.out_of_sight and not (who.hidden or draft.dismisses_at_once)]
        remembered = [who for who in remembered if not (who.last_seen and who.last_seen.dismissed)]
        for who in remembered:
            seen = (who.last_seen or LastSeen.of(who)).but(dismissed=True)
            left = who.having(away=True).but(last_seen=seen)
            draft.change(characters=tuple(left if each.id == who.id else each for each in draft.table.characters))
            until = "until they see its place, or you dismiss it again"
            draft.say(f"{who.name} is gone, but the players list it {until}", audience=Readers.NARRATOR)
        going = [who for who in going if who not in remembered]
        ids = {who.id for who in going}
        unseen = bool(device and (remember_trap(draft, device) or device.hidden))
        for hidden in (False, True):
            gone = [who.name for who in going if who.unseen == hidden]
            gone += [device.name] if device and unseen == hidden else []
            if gone:
                draft.say(f"Cleared away: {listed(gone)}", audience=players_if(not hidden))
        draft.table = remove_from_table(draft.table, ids | {device.id} if device else ids)
