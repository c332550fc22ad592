"""Crafting jobs: beginning one, giving it up, and the Craft check that ends it (T4)."""

from typing import Annotated, Literal

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.names import Index
from soterion.play.actions.base import Action, Menu
from soterion.play.actions.goods import parcels
from soterion.play.draft.draft import Draft
from soterion.play.state.table import Table
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.job import Job, Steps
from soterion.rules.checks import kits
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import Name, decimal, located
from soterion.rules.schema.lookups import Names, SkillId, Who
from soterion.rules.schema.money import Money


class Craft(Action):
    """Pay for materials and begin a job. Its check is rolled when its last day has passed."""

    do: Literal["craft"] = "craft"
    actor: Who
    item: Annotated[Name, Names("goods")]
    quantity: parcels.HowMany = 1
    size: Size | None = None
    """For armor or a weapon. By default, the maker's."""
    steps: Steps = 0
    """The job's complexity: 1 is one category harder."""
    skill: SkillId | None = None
    """The craft, for goods that name none."""
    price: Money | None = None
    """What one is worth. Listed goods need none."""
    no_tools: bool = False
    """The job needs no tools, so it can be tried with no kit."""

    label = "Make something"
    menu = Menu.GOODS
    for_players = True
    tucked = ("size", "steps", "skill", "price", "no_tools")

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        return {"no_tools"}

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.steps < 0:
            raise Forbidden("Only the Narrator can make a job easier")

    def _find_goods(self, draft: Draft, who: Character, name: str) -> inventory.Goods:
        """Return one of the goods, with its size and price."""
        book, size = draft.known_book, self.size or who.size
        (goods,) = inventory.make_shop_goods(name, 1, size, book)
        parcels.require_for_sale(draft, [goods], priced=self.price is not None)
        listed = inventory.list_price(goods, size, book)
        if listed is None and self.price is None:
            hint = Index.of("item", [*book.wearables, *book.weapons, *book.gear]).hint(name)
            raise BadInput(f"item: {name!r} is not listed, so it needs a skill and a price{hint}")
        if draft.seat and listed is not None and self.price not in (None, listed):
            raise Forbidden("Only the Narrator sets another price for listed goods")
        if isinstance(goods, Item) and draft.seat and listed is None:
            if any(inventory.quivers(who.but(gear=(goods,)), weapon, draft.book) for weapon in who.weapons):
                raise Forbidden(f"Only the Narrator sets a price for {name}, since it is ammunition")
            goods = parcels.avoid_hidden_id(draft, goods)
        return inventory.sized(goods, who.but(size=size), book).but(price=listed if self.price is None else self.price)

    def _find_skill(self, draft: Draft, goods: inventory.Goods) -> Skill:
        book, title = draft.known_book, inventory.title(goods, draft.book)
        kind = inventory.entry_of(goods, book)
        own = book.skills.get(crafting.find_craft(kind) or "") if kind else None
        skill = located(lambda: book.skill(self.skill or ""), "skill") if self.skill else own
        if not skill:
            raise BadInput(f"skill: is missing, since no craft is listed for {title}")
        if skill.effect != "craft" or not skill.attribute:
            raise BadInput(f"skill: {skill.name} is not a craft")
        if own:
            draft.require(skill.id == own.id, f"{title} is made with {own.name}")
        elif kind and draft.seat:
            raise Forbidden(f"Only the Narrator can say which craft makes {title}")
        return skill

    def plan(self, draft: Draft, who: Character) -> Job:
        """Return the job that this would begin, whether or not the character has the kit and the money."""
        name, quantity = parcels.read_count(self.item, self.quantity, draft.known_book.lists)
        goods = self._find_goods(draft, who, name)
        job = crafting.plan_job(goods, quantity, self._find_skill(draft, goods), draft.rules)
        if job.weapon and job.weapon.count is None and len(who.weapons) + quantity > limits.ITEMS:
            raise BadInput(f"quantity: a character holds at most {limits.ITEMS} weapons")
        return job.but(steps=self.steps, no_tools=self.no_tools)

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if who.job:
            making = crafting.describe_product(who.job, draft.book)
            raise Refusal(f"{who.name} is already making {making}; finish that or give it up first")
        job = self.plan(draft, who)
        draft.require_able(who)
        draft.require(not draft.fighter(who), "A job cannot begin in a fight")
        draft.require(who.in_party, "Only the party spends its days on jobs")
        if kits.lacks_kit(who, skill := draft.book.skills[job.skill], draft.book) and not job.no_tools:
            draft.require(False, f"{who.name} needs a crafting kit for {skill.name}; buy or borrow one")
            job = job.but(no_tools=True)
        paid = parcels.charge(draft, who, job.materials)
        job = job.but(materials=who.purse - paid.purse)
        draft.put(paid.but(job=job))
        days = "1 day" if job.days == 1 else f"{job.days:,} days"
        text = f"{who.name} begins making {crafting.describe_product(job, draft.book)}"
        text += f": {days} of work, and {job.materials} in materials"
        draft.say(text, who, vague="", materials_copper=job.materials.copper, days=job.days)


class GiveUpJob(Action):
    """Give up a job. Its materials are refunded in full before its first day, and later as after a failed check."""

    do: Literal["give-up-job"] = "give-up-job"
    actor: Who

    label = "Give up a job"
    menu = Menu.GOODS
    for_players = True

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        if not (job := who.job):
            raise Refusal(f"{who.name} is not making anything")
        back = crafting.price_refund(job, draft.rules)
        draft.put(who.but(job=None, purse=who.purse + back))
        text = f"{who.name} gives up making {crafting.describe_product(job, draft.book)}, and gets back {back}"
        draft.say(text, who, vague="", refund_copper=back.copper)


def finish_job(draft: Draft, who: Character) -> Character:
    """Roll the Craft check that ends a job, and give its maker the goods or the salvage. Return the updated maker."""
    assert who.job, "only a character with a job finishes it"
    job, book, who = who.job, draft.book, draft.put(who.but(job=None))
    check, product = crafting.build_check(who, job, draft.rules), crafting.describe_product(job, book)
    roll = draft.roll(check)
    if not check.won_by(roll):
        back = Money(0) if roll.fumble else crafting.price_salvage(job, draft.rules)
        saved = f"saves {back} of the materials" if back else "the materials are lost"
        draft.say(f"{who.name} fails to make {product}, and {saved}", who, vague="", refund_copper=back.copper)
        return draft.put(who.but(purse=who.purse + back))
    parcel = crafting.make_goods(who, job, check, check.margin(roll), draft.rules)
    draft.say(f"{who.name} makes {product}{_describe_quality(parcel[0], draft)}", who, vague="", topic="made")
    return draft.put(inventory.stow_goods(who, parcel, book))


def _describe_quality(goods: inventory.Goods, draft: Draft) -> str:
    if not isinstance(goods, Item):
        return ""
    if device := crafting.find_device(goods, draft.book):
        return f", which takes {goods.number} to {'pick' if device.device == 'lock' else 'disable'}"
    return f", with a craft bonus of {decimal(goods.bonus)}" if goods.bonus else ""
