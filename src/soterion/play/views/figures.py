"""A character as one viewer sees it: its looks, its tags and, if they are open to the viewer, its numbers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import cast

from soterion.names import slug
from soterion.play.state.audience import ONLOOKER, has_open_numbers, make_known_sheet
from soterion.play.state.fight import Fighter
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.play.views.badges import Badge, find_badge
from soterion.play.views.map import SeenMap
from soterion.play.views.shops import SeenWare, list_wares
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import full_pools, pools_left
from soterion.rules.characters.health import health_pool, status, vitals
from soterion.rules.combat.attacks import armor_rating, plain_target_number
from soterion.rules.equipment import crafting
from soterion.rules.equipment.lights import CarriedLight, describe_light, list_lights
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attitude, Status
from soterion.rules.terms import Breakdown
from soterion.space.points import Point

_LOOKS = ((3, "unhurt"), (2, "scratched"), (1, "wounded"), (0, "badly hurt"))  # by thirds of the pool left


@dataclass(frozen=True, slots=True)
class Numbers:
    """A character's sheet and derived numbers, for a viewer who may see them."""

    sheet: Character
    health: int
    health_pool: int
    core: int
    full_core: int
    armor_rating: int
    target_number: Breakdown
    pools: tuple[tuple[str, int, int], ...] = ()
    """For each pool: its name in lower case with hyphens, the points left, and the points when full."""
    lights: tuple[CarriedLight, ...] = ()
    """Its torches and other lights, lit or not."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A character as the viewer sees it."""

    name: str
    side: str
    status: Status
    looks: str
    tags: tuple[str, ...]
    """What anyone can see of it: conditions, a grip, an aim."""
    away: bool
    numbers: Numbers | None
    """None if the viewer may not see them."""
    id: str = ""
    portrait: str = ""
    """The digest of its picture at the web table, if it has one."""
    at: Point | None = None
    """Its place on the map in play, if it has one that the viewer knows."""
    facing: float | None = None
    bystander: bool = False
    climb_ft: int = 0
    """The feet that it must still climb to leave a pit."""
    description: str = ""
    attitude: Attitude | None = None
    """None if it has none, or the viewer may not see its numbers."""
    disguised: bool = False
    """The viewer knows that it wears a disguise."""
    shop: tuple[SeenWare, ...] | None = None
    """If it keeps a shop, its wares, priced for a medium customer who has not haggled."""
    badge: Badge = field(kw_only=True)
    """Its color and emblem on the web table."""
    burning: tuple[str, ...] = ()
    """Those of its `tags` that tell of a light."""

    def __hash__(self) -> int:
        """Hash only a few fields, since hashing the sheet is slow."""
        return hash((self.id, self.looks, self.tags, self.numbers and self.numbers.health))

    def fields(self) -> replies.Figure:
        """Return the character as JSON has it.

        >>> game.characters["Guard"].fields()["status"]
        'standing'
        """
        found: replies.Figure = {
            "id": self.id,
            "side": self.side,
            "status": self.status.value,
            "looks": self.looks,
            "tags": list(self.tags),
            "away": self.away,
        }
        if self.bystander:
            found["bystander"] = True
        if self.description:
            found["description"] = self.description
        if self.attitude:
            found["attitude"] = self.attitude.value
        if self.at:
            found |= {"at": list(self.at), "facing": self.facing}
        if self.climb_ft:
            found["climb_ft"] = self.climb_ft
        if self.shop is not None:
            found["wares"] = [each.fields() for each in self.shop]
        if known := self.numbers:
            found |= {
                "health": known.health,
                "health_pool": known.health_pool,
                "core": known.core,
                "armor_rating": known.armor_rating,
                "target_number": known.target_number.total,
                "purse_copper": known.sheet.purse.copper,
                "pools": {name: left for name, left, _ in known.pools},
                "conditions": [each.name for each in known.sheet.state.conditions],
                "sheet": known.sheet.written(),
            }
            if known.lights:
                found["lights"] = [cast(replies.CarriedLight, asdict(each)) for each in known.lights]
        return found


def _is_known_disguised(who: Character, *, narrator: bool) -> bool:
    return bool(who.state.disguise if narrator else who.in_party and who.state.believed.disguise)


def _list_tags(
    who: Character, fighter: Fighter | None, wrestler: Character | None, *, narrator: bool
) -> tuple[str, ...]:
    state = who.state
    known = narrator or has_open_numbers(who)
    ascent = state.ascent if narrator else state.believed.ascent
    by = f" by {wrestler.name}" if wrestler and (narrator or not wrestler.hidden) else ""
    tags = {
        "hidden": who.hidden,
        "disguised": _is_known_disguised(who, narrator=narrator),
        "merchant": who.merchant,
        "surprised": fighter and fighter.surprised,
        "aiming": fighter and fighter.aim,
        "loses an attack": fighter and fighter.lost_attack,
        f"{'locked' if state.grip and state.grip.kind == 'lock' else 'held'}{by}": state.grip,
        "arrows laid out": state.arrows_laid_out,
        "weapon dropped": any(each.place is Place.DROPPED for each in who.weapons),
        f"{ascent.feet} of {ascent.height_ft} ft up" if ascent else "": ascent,
    }
    conditions = (each.described if known else each.name for each in state.conditions)
    return (*(tag for tag, applies in tags.items() if applies), *conditions)


def _describe_burning(light: CarriedLight) -> str:
    return f"{light.name.lower()} lit{f', {light.time_left} left' if light.time_left else ''}"


@lru_cache(maxsize=64)  # A changed character gets up to three figures, so it saves 2% of an action and its screens.
def _derive_numbers(who: Character, rules: Ruleset) -> tuple[Numbers, Status]:
    """Derive the numbers from the public part of the sheet."""
    who = make_known_sheet(who, ONLOOKER)
    now, rating = vitals(who, rules), armor_rating(who, rules).total
    left, full = pools_left(who, rules.book), full_pools(who, rules.book)
    pools = tuple((slug(rules.book.pool_name(key)), left[key], full[key]) for key in full)
    pool, target = health_pool(who, rules), plain_target_number(who, rules)
    lights = tuple(describe_light(each, rules.book) for each in list_lights(who, rules.book))
    return Numbers(who, now.health, pool, now.core, now.full_core, rating, target, pools, lights), status(who, rules)


def view_figure(who: Character, table: Table, rules: Ruleset, seat: str | None, badges: Mapping[str, Badge]) -> Figure:
    fighter = table.fight.fighter(who.id) if table.fight else None
    if seat and who.state.out_of_sight:
        who, fighter = who.as_last_seen().seen_afresh(), None
    wrestler = table[who.state.grip.by] if who.state.grip else None
    badge = badges.get(who.id) if who.in_party else None  # any other is chosen once, with the figure
    return _build_figure(who, fighter, wrestler, badge, rules, seat if seat in (None, who.id) else ONLOOKER)


@lru_cache(maxsize=1536)  # An action changes few characters, and every viewer then looks at all of them.
def _build_figure(
    who: Character,
    fighter: Fighter | None,
    wrestler: Character | None,
    badge: Badge | None,
    rules: Ruleset,
    seat: str | None,
) -> Figure:
    narrator, grip = seat is None, who.state.grip
    named = who.having(grip=grip.but(by=wrestler.name)) if grip and wrestler else who
    known, state = _derive_numbers(who, rules)
    if seat != ONLOOKER:
        known = replace(known, sheet=make_known_sheet(named, seat))
    looks = state.value
    if state is Status.STANDING:
        looks = next(word for thirds, word in _LOOKS if 3 * known.health >= thirds * known.health_pool)
    numbers = known if narrator or has_open_numbers(who) else None
    tags = _list_tags(who, fighter, wrestler, narrator=narrator)
    burning = tuple(_describe_burning(each) for each in known.lights if each.lit)
    if burning and not numbers:
        burning = ("carries a light",)
    tags += burning
    if who.job and numbers:
        tags += (crafting.describe_progress(who, rules.book),)
    return Figure(
        who.name,
        who.side,
        state,
        looks,
        tags,
        who.state.away,
        numbers,
        who.id,
        who.portrait,
        bystander=who.bystander,
        description=known.sheet.description,
        attitude=who.attitude if numbers else None,
        disguised=_is_known_disguised(who, narrator=narrator),
        shop=list_wares(who.merchant, rules) if who.merchant else None,
        badge=badge or find_badge(who, {}),
        burning=burning,
    )


def add_place(shown: Figure, ground: SeenMap | None) -> Figure:
    token = next((each for each in ground.tokens if each.id == shown.id), None) if ground else None
    if not token:
        return shown
    tags = (*shown.tags, f"{token.climb_ft} ft down a pit") if token.climb_ft else shown.tags
    return replace(shown, at=token.at, facing=token.facing, climb_ft=token.climb_ft, tags=tags)
