"""Starting and ending a fight, initiative, passing, delaying, and drawing or picking up weapons (F7, F8, F13)."""

from typing import Annotated, Literal

from soterion.errors import Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Action, Menu, Move, Offered
from soterion.play.actions.finding import find_goods_by_id, find_other, find_several
from soterion.play.draft.draft import Draft
from soterion.play.effects import turns
from soterion.play.state.fight import Fight
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.rules.characters.belongings import Place, Weapon, placed
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import refill_pools
from soterion.rules.characters.health import is_awake
from soterion.rules.combat.distances import margin
from soterion.rules.combat.slots import SURPRISE, SlotKind
from soterion.rules.equipment.inventory import with_weapon
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Signed
from soterion.rules.schema.lookups import Several, WeaponName, Who
from soterion.space.points import Point, gap, length


def require_fight(draft: Draft) -> Fight:
    if not draft.table.fight:
        raise Refusal("There is no fight; start one first")
    return draft.table.fight


class StartFight(Action):
    """Roll initiative, and begin round 1."""

    do: Literal["start-fight"] = "start-fight"
    participants: Annotated[Several, Offered("Who fights", needed=True)] = ()
    """By default, all but the hidden and bystanders."""
    surprised: Several = ()
    at_risk: Annotated[Several, Offered("May be surprised")] = ()
    """Each makes a Cognizance check against 25, after all initiative, and is surprised on a failure."""

    menu = Menu.FIGHT
    entry_layout = "folded"
    indexed = True

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        """Suggest the living party, and those standing on the side that arrived last, or else hostile bystanders."""
        here = [who for who in table.characters if not (who.hidden or who.state.away or who.state.dead)]
        others = [who for who in here if not (who.in_party or table.is_elsewhere(who)) and is_awake(who, rules)]
        opposed = [who for who in others if not who.bystander]
        foes = [who for who in opposed if who.side == opposed[-1].side]
        foes = foes or [who for who in others if who.is_hostile]
        return {"participants": [who.id for who in here if who.in_party or who in foes]}

    def play(self, draft: Draft) -> None:
        if draft.table.fight:
            raise Refusal("A fight is already on; join it, or end it first")
        present = [who for who in draft.table.characters if not (who.hidden or who.state.away or who.bystander)]
        fighting = find_several(draft, self.participants, "participants") or present
        surprised = find_several(draft, self.surprised, "surprised")
        at_risk = find_several(draft, self.at_risk, "at_risk")
        if not fighting:
            raise Refusal("There is nobody here to fight")
        if outside := [who.name for who in (*surprised, *at_risk) if who not in fighting]:
            raise Refusal(f"{listed(outside)} cannot be surprised without being among the participants")
        draft.change(fight=Fight())
        draft.say("A fight begins", topic="fight")
        for who in fighting:
            turns.enlist(draft, draft.put(who.having(away=False)))
        for who in at_risk:
            if who not in surprised and is_awake(who, draft.rules):
                noticing = draft.contest(who, Attribute.COGNIZANCE, SURPRISE)
                surprised += [] if noticing.won_by(draft.roll(noticing)) else [who]
        for who in surprised:
            draft.change_fighter(who, surprised=True)
            draft.say(f"{who.name} is surprised", who)


class EndFight(Action):
    """End the fight, and with it every surprise, aim and lost attack. Wounds stay."""

    do: Literal["end-fight"] = "end-fight"
    gather: Annotated[bool, Offered("Gather weapons")] = False
    """Those who are standing pick up what they threw or dropped."""

    menu = Menu.FIGHT
    fight_only = True

    @classmethod
    def suggested(cls, table: Table, rules: Ruleset) -> dict[str, list[str]]:
        return {"gather": ["true"]}

    def play(self, draft: Draft) -> None:
        draft.say(f"The fight ends in round {require_fight(draft).round}", topic="fight's end")
        draft.change(fight=None)
        for who in draft.table.characters:
            draft.put(refill_pools(who, draft.book, "fight"))
        for who in draft.table.characters if self.gather else ():
            dropped = [each for each in who.weapons if each.place is Place.DROPPED]
            if dropped and is_awake(who, draft.rules) and not who.state.away:
                draft.put(who.but(weapons=placed(tuple(w.but(place=None) if w in dropped else w for w in who.weapons))))
                draft.say(f"{who.name} picks up the {listed(each.name for each in dropped)}", who)


class SetInitiative(Action):
    """Overrule a fighter's count, from the next round on."""

    do: Literal["set-initiative"] = "set-initiative"
    actor: Who
    count: Annotated[Signed, Offered("Initiative")]

    menu = Menu.FIGHT
    fight_only = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if not require_fight(draft).fighter(who.id):
            raise Refusal(f"{who.name} is not in this fight; join it first")
        draft.change_fighter(who, next_count=self.count)
        draft.say(f"From the next round, {who.name}'s initiative is {self.count}", who, vague="")


class Pass(Move):
    """Let the slot go by."""

    do: Literal["pass"] = "pass"

    menu = Menu.FIGHT
    fight_only = True
    one_tap = True
    is_idle = True
    while_held = True
    fits = tuple(SlotKind)

    def perform(self, draft: Draft, who: Character) -> None:
        may = not (draft.slot and who.state.grip) or draft.rules.rulings.held_may_pass
        draft.require(may, f"{who.name} is held, and must try to escape")
        draft.allow()
        draft.say(f"{who.name} passes", who)


class Delay(Action):
    """Wait, and act straight after a fighter who is still to come."""

    do: Literal["delay"] = "delay"
    actor: Who
    target: Annotated[Who | None, Offered("Wait for")] = None
    """Whom to wait for. By default, the next to act."""

    menu = Menu.FIGHT
    fight_only = True
    is_idle = True
    tied_to_slot = True
    for_players = True

    def play(self, draft: Draft) -> None:
        who, fight, rules = draft.who(self.actor), require_fight(draft), draft.rules
        due = draft.table.due(narrator=not draft.seat)
        if not (fight.slot and due) or (due.slot.actor, due.slot.kind) != (who.id, SlotKind.ACTION):
            raise Refusal(f"{who.name} can delay only in their own action slot")
        here, order = fight.position(fight.slot, rules), fight.order(draft.table.characters, rules)
        later = [slot for at, slot in order if at >= here and slot != due.slot and due.round == fight.round]
        coming = [draft.table[slot.actor] for slot in later if slot.kind is SlotKind.ACTION]
        waiting = [each for each in coming if not (each.unseen if who.in_party else each.hidden)]
        after = find_other(draft, who, self.target) if self.target else next(iter(waiting), None)
        if not after or after not in waiting:
            names = listed([each.name for each in waiting] or ["nobody"], "or")
            raise Refusal(f"{who.name} can wait only for one who is still to act ({names})")
        draft.allow()
        fighters, rerolled = fight.fighters, rules.rulings.initiative_each_round
        lasts = rules.rulings.delay_lasts and not rerolled
        if not lasts and all(each.next_place is None for each in fighters):
            fighters = tuple(each.but(next_place=at) for at, each in enumerate(fighters))
        others = [each for each in fighters if each.actor != who.id]
        own = next(each for each in fighters if each.actor == who.id)
        at = [each.actor for each in others].index(after.id)
        back_to = own.next_count if lasts or rerolled or own.next_count is not None else own.count
        others.insert(at + 1, own.but(count=others[at].count, next_count=back_to))
        postponed = tuple(each for each in fight.postponed if each != due)
        draft.change(fight=fight.but(fighters=tuple(others), slot=later[0], postponed=postponed))
        draft.say(f"{who.name} waits for {after.name}", who)


def _find_weapon(who: Character, name: str | None, places: tuple[Place, ...], wanted: str) -> Weapon:
    weapons = {each.name: each for each in reversed(who.weapons) if each.place in places}
    weapon = next(reversed(weapons.values()), None)
    if name:
        weapon = find_goods_by_id(who, [each for each in who.weapons if each.place in places], name)
        weapon = weapon or Index("weapon", weapons).get(name)
    if not weapon:
        instead = f"; there is {listed(weapons)}" if weapons else ""
        raise Refusal(f"{who.name} has no {name or 'weapon'} to {wanted}{instead}")
    return weapon


def _lift(draft: Draft, who: Character, weapon: Weapon, ground: Map, here: Point) -> None:
    """Take a dropped weapon off the map. If several are alike, take the nearest."""
    lying = [each for each in ground.dropped if (each.owner, each.weapon) == (who.id, weapon.name)]
    if nearest := min(lying, key=lambda each: length(here, each.at), default=None):
        feet, most = gap(here, nearest.at, margin(who, draft.rules)), draft.rules.rulings.touch_reach_ft
        draft.require(feet <= most, f"The {weapon.name} lies {feet} ft away; move within {most} ft first")
        draft.require(not ground.barriers.blocks(here, nearest.at), f"The {weapon.name} lies behind a wall or door")
        draft.require(not ground.obstacles.blocks(here, nearest.at), f"The {weapon.name} lies behind a window")
        draft.put_map(ground.but(dropped=tuple(each for each in ground.dropped if each is not nearest)))


class PickUp(Move):
    """Pick up a weapon that was dropped or thrown."""

    do: Literal["pick-up"] = "pick-up"
    weapon: WeaponName | None = None

    menu = Menu.FIGHT
    one_tap = True

    def perform(self, draft: Draft, who: Character) -> None:
        weapon = _find_weapon(who, self.weapon, (Place.DROPPED,), "pick up")
        if (ground := draft.table.map) and (here := draft.table.at(who)):
            _lift(draft, who, weapon, ground, here)
        draft.put(who.but(weapons=placed(with_weapon(who, weapon, place=None).weapons)))
        draft.say(f"{who.name} picks up the {weapon.name}", who)


class Draw(Move):
    """Take a carried weapon in hand, stowing what was there."""

    do: Literal["draw"] = "draw"
    weapon: WeaponName | None = None
    off_hand: bool = False

    menu = Menu.FIGHT
    one_tap = True

    def perform(self, draft: Draft, who: Character) -> None:
        hand, other_hand = (Place.OFF_HAND, Place.HAND) if self.off_hand else (Place.HAND, Place.OFF_HAND)
        weapon = _find_weapon(who, self.weapon, (Place.STOWED, other_hand) if self.weapon else (Place.STOWED,), "draw")
        if wielded := who.in_hand(hand):
            who = with_weapon(who, wielded, place=Place.STOWED)
        draft.put(with_weapon(who, weapon, place=hand))
        draft.say(f"{who.name} draws the {weapon.name}", who)
