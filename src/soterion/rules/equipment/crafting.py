"""Making things: whose craft they are, what a job costs, its check and what comes of it (T4)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from soterion import limits
from soterion.dice.odds import chance
from soterion.errors import BadInput
from soterion.rules.characters.belongings import NATURAL, Item, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.job import Job
from soterion.rules.checks import kits
from soterion.rules.checks.contests import Contest, contest
from soterion.rules.checks.difficulty import Step, climb_ladder
from soterion.rules.checks.skills import device_target
from soterion.rules.equipment import inventory
from soterion.rules.equipment.inventory import Goods
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import ArmorSet, Gear, Situation, Skill, WeaponKind
from soterion.rules.schema.enums import Attribute, Category, Origin
from soterion.rules.schema.fields import decimal
from soterion.rules.schema.money import COINS, Money

_BOWS = "bow"


@dataclass(frozen=True, slots=True)
class Recipe:
    """Listed goods that a craft can make."""

    id: str
    name: str
    materials: Money
    """For one, at the maker's size."""
    days: int
    part_of: str = ""
    """The name of the set, for a piece of armor."""


def find_craft(kind: ArmorSet | Gear | WeaponKind) -> str | None:
    """Return the id of the craft that makes a kind of goods."""
    if kind.craft:
        return kind.craft
    if isinstance(kind, ArmorSet):
        return "craft/armorer"
    if isinstance(kind, WeaponKind):
        return {_BOWS: "craft/bowyer", NATURAL: None}.get(kind.group, "craft/weaponsmith")
    if kind.device:
        return "craft/locksmith" if kind.device == "lock" else "craft/mechanic"
    return "craft/bowyer" if kind.ammunition_for == _BOWS else None


def list_crafts(who: Character, book: Book) -> list[Skill]:
    """List the crafts in which a character has a rank, the best first."""
    known = (book.skills[key] for key, rank in who.skills.items() if rank and key in book.skills)
    return sorted((skill for skill in known if skill.effect == "craft"), key=lambda skill: -who.rank(skill.id))


def list_recipes(who: Character, skill: Skill, book: Book, rules: Ruleset) -> list[Recipe]:
    """List what a craft makes among the goods of `book` that are for sale."""
    wares: list[tuple[str, Goods]] = [(key, Weapon.of(kind, who.size)) for key, kind in book.weapons.items()]
    wares += [(key, Item(name=key)) for key in book.wearables]
    wares += [(key, Item(name=key)) for key in book.gear if not book.indexes.weapons.get(key)]
    found = []
    for key, goods in wares:
        kind = inventory.entry_of(goods, book)
        if kind and find_craft(kind) == skill.id and inventory.is_for_sale(kind):
            price = inventory.list_price(goods, who.size, book) or Money(0)
            cost, days = price_materials(price, rules), count_days(price, rules)
            found.append(Recipe(key, inventory.title(goods, book), cost, days, "" if key == kind.id else kind.name))
    return found


def price_materials(price: Money, rules: Ruleset) -> Money:
    return price.times(rules.rulings.materials_share)


def count_days(price: Money, rules: Ruleset) -> int:
    return max(1, ceil(Fraction(price.copper, COINS["drachma"] * rules.rulings.craft_drachma_a_day)))


def plan_job(goods: Goods, quantity: int, skill: Skill, rules: Ruleset) -> Job:
    """Return the job that makes a number of these goods, which must carry their price."""
    price = (goods.price or Money(0)).times(quantity)
    if (days := count_days(price, rules)) > limits.QUANTITY:
        raise BadInput(f"That would take {days:,} days, and a job can take at most {limits.QUANTITY:,}")
    item, weapon = (goods, None) if isinstance(goods, Item) else (None, goods)
    materials = price_materials(price, rules)
    return Job(skill=skill.id, item=item, weapon=weapon, quantity=quantity, materials=materials, days=days)


def describe_product(job: Job, book: Book) -> str:
    name = inventory.title(job.product, book)
    return name if job.quantity == 1 else f"{name} ×{job.quantity}"


def find_skill(job: Job, book: Book) -> Skill:
    """Return a job's craft. If its pack is gone, it is rolled like any other craft."""
    skill = book.skills.get(job.skill)
    if skill and skill.attribute:
        return skill
    situations = "kit" if "kit" in book.situations else None
    return Skill(id=job.skill, name=job.skill, attribute=Attribute.KNOWLEDGE, situations=situations, effect="craft")


def is_stalled(who: Character, book: Book) -> bool:
    """Return whether the character has a job that waits, because they no longer carry a kit for it."""
    return bool(who.job and not who.job.no_tools and kits.lacks_kit(who, find_skill(who.job, book), book))


def describe_progress(who: Character, book: Book) -> str:
    """Return how a character's job stands, such as "making Short bow: 4 of 6 days done", or "" if there is none."""
    if not (job := who.job):
        return ""
    done = f"{job.days_done:,} of {job.days:,} day{'' if job.days == 1 else 's'} done"
    state = "waiting for a kit" if is_stalled(who, book) else done if job.days_left else "waiting for the roll"
    return f"making {describe_product(job, book)}: {state}"


def describe_workmanship(goods: Goods, book: Book) -> list[str]:
    """List what sets made goods apart, and which craft a kit serves."""
    maker = [f"made by {goods.maker}"] if goods.maker else []
    if isinstance(goods, Weapon):
        return maker
    device, served = find_device(goods, book), book.skills.get(goods.kit_for or "")
    notes = {
        f"craft bonus {decimal(goods.bonus)}": goods.bonus and goods.maker,
        f"{goods.number} to {'pick' if device and device.device == 'lock' else 'disable'}": goods.number is not None,
        f"for {served and served.name}": served,
    }
    return [*maker, *(note for note, applies in notes.items() if applies)]


def build_check(who: Character, job: Job, rules: Ruleset, kit: Situation | None = None) -> Contest:
    """Return the check that ends a job, with the best kit carried unless another is given."""
    skill = find_skill(job, rules.book)
    base = kit or kits.find_best_kit(who, skill, rules.book) or Category.AVERAGE
    number = climb_ladder(base, [Step("The job's complexity", job.steps, Origin.TABLE, "S5")], rules)
    return contest(who, skill, number, rules)


def _find_most_bonus(job: Job, book: Book) -> Fraction:
    armor = book.wearables.get(job.item.name) if job.item else None
    return armor.rating if armor else Fraction(0)


def list_bonus_chances(job: Job, check: Contest, rules: Ruleset) -> dict[Fraction, Fraction]:
    """Return the chance of making armor with each craft bonus. They add up to the chance of success."""
    most, step = _find_most_bonus(job, rules.book), rules.rulings.craft_bonus_margin
    needs = range(check.needed, min(check.needed + step * ceil(most), limits.NEEDED) + 1, step) if most else ()
    reached = [chance(needed, check.extra) for needed in needs]
    bands = enumerate(zip(reached, [*reached[1:], Fraction(0)], strict=False))
    return {min(Fraction(bonus), most): this - better for bonus, (this, better) in bands if this > better}


def make_goods(who: Character, job: Job, check: Contest, margin: int, rules: Ruleset) -> list[Goods]:
    """Return what a job gives when its check succeeds by this margin."""
    book, goods = rules.book, job.product.but(maker=who.name, id="")
    if isinstance(goods, Weapon):
        return [goods] * job.quantity if goods.count is None else [goods.but(count=job.quantity)]
    if goods.price == inventory.list_price(goods.but(price=None), who.size, book):
        goods = goods.but(price=None)
    bonus = min(Fraction(margin // rules.rulings.craft_bonus_margin), _find_most_bonus(job, book))
    number = device_target(check.target.total, margin) if find_device(goods, book) else None
    return [goods.but(quantity=job.quantity, bonus=bonus, number=number)]


def find_device(goods: Goods, book: Book) -> Gear | None:
    """Return the entry of goods that are a lock or a trap."""
    kind = inventory.entry_of(goods, book)
    return kind if isinstance(kind, Gear) and kind.device else None


def price_salvage(job: Job, rules: Ruleset) -> Money:
    """Return what comes back from a job that fails, or is given up after its first day."""
    return job.materials.times(rules.rulings.salvage_share)


def price_refund(job: Job, rules: Ruleset) -> Money:
    """Return what comes back from a job that is given up."""
    return price_salvage(job, rules) if job.days_done else job.materials
