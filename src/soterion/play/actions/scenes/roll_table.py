"""Rolling on a random table, and putting what it gives into play."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from soterion import limits
from soterion.dice.notation import Notation, parse
from soterion.errors import BadInput
from soterion.play.actions.base import Action, Menu, Offered
from soterion.play.actions.characters.presence import Join
from soterion.play.actions.goods.parcels import describe_haul
from soterion.play.actions.goods.party_stash import Treasure
from soterion.play.actions.locks.edit import PlaceChest
from soterion.play.actions.scenes.edit import put_scene
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.amounts import NARRATOR, roll_plain
from soterion.play.effects.unique_names import find_free_name
from soterion.play.state.chests import make_goods
from soterion.play.state.scenes import SceneTreasure
from soterion.play.text.narrator_parts import for_players
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.roster import Recruit, describe_foe_kind
from soterion.rules.schema.fields import Name, Word, located
from soterion.rules.schema.lookups import Names
from soterion.rules.schema.money import Money
from soterion.rules.schema.random_tables import RandomTable, RolledGoods, RolledMoney, TableEntry


class Finder(Word):
    PARTY = "party"
    SCENE = "scene"

    @property
    def label(self) -> str:
        return "The party, now" if self is Finder.PARTY else "The scene, to be found later"


def _roll_number(draft: Draft, amount: Notation, what: str) -> int:
    if not amount.dice:
        return amount.bonus
    rolled, words = roll_plain(draft, amount, None, what)
    draft.say(f"Rolled for {what}, {words}", audience=Readers.NARRATOR, aside=True)
    return max(0, rolled.total)


def _roll_money(draft: Draft, entry: TableEntry) -> Money:
    money = RolledMoney.read(entry.money or "0")
    return money.unit.times(_roll_number(draft, money.times, "the money"))


def _roll_goods(draft: Draft, entry: TableEntry) -> Iterator[Item]:
    for goods in (RolledGoods.read(each, draft.book.lists) for each in entry.goods):
        if count := _roll_number(draft, goods.count, f"how many of {goods.name.replace('-', ' ')}"):
            yield Item(name=goods.name, quantity=count, price=goods.price)


def _roll_creatures(draft: Draft, entry: TableEntry, encounter: str) -> Iterator[Recruit]:
    if entry.brings_someone and (count := _roll_number(draft, parse(entry.count), "how many come")):
        fields: dict[str, Any] = describe_foe_kind(entry.creature, draft.book) if entry.creature else {}
        fields |= {"bystander": True} if entry.bystander else {"side": "foes"}
        fields |= {"name": entry.name} if entry.name else {}
        fields |= {"notes": entry.text} if not entry.creature else {}
        fields |= {"count": count, "unarmed": entry.unarmed, "hidden": True, "encounter": encounter}
        yield located(lambda: Recruit.model_validate(fields, context=draft.book))


def _leave_in_scene(draft: Draft, source: str, money: Money, items: list[Item]) -> None:
    """Add to the open scene's treasure. With no scene open, a hidden chest holds it."""
    haul = describe_haul(money, [goods for item in items for goods in make_goods(item, draft.book)], draft)
    if not (scene := draft.table.scenes.present):
        name = find_free_name(source, (each.name for each in draft.table.chests))
        # No search finds it, so that it waits for the Narrator as a scene's treasure does.
        PlaceChest(name=name, money=money, goods=tuple(items), secret=limits.DIFFICULTY).play(draft)
        draft.say(f"No scene is open, so it holds {haul} until you reveal it", audience=Readers.NARRATOR)
        return
    old, counts = scene.writing.treasure, dict[Item, int]()
    for item in (*old.goods, *items):
        counts[item.but(quantity=1)] = counts.get(item.but(quantity=1), 0) + item.quantity
    new = old.but(money=old.money + money, goods=tuple(it.but(quantity=count) for it, count in counts.items()))
    located(lambda: SceneTreasure.model_validate(new.stored()), f"The treasure of {scene.name}")
    put_scene(draft, scene.with_writing(scene.writing.but(treasure=new)))
    draft.say(f"The treasure of {scene.name} gains {haul}", audience=Readers.NARRATOR)


class RollTable(Action):
    """Roll on a random table. Its money and goods are handed out, and its creatures join hidden."""

    do: Literal["roll-table"] = "roll-table"
    table: Annotated[Name, Names("table"), Offered(to="the Narrator")]
    secret: bool = False
    """Players learn nothing of the roll."""
    to: Annotated[Finder | None, Offered("Money and goods go to")] = None
    """By default the party, or the scene if the roll is secret."""

    label = "Roll on a table"
    menu = Menu.SCENE

    def request(self, draft: Draft) -> dict[str, Any]:
        return super().request(draft) | {"table": draft.book.indexes.tables.find(self.table).id}

    def play(self, draft: Draft) -> None:
        first = located(lambda: draft.book.indexes.tables.find(self.table), "table")
        if self.secret and self.to is Finder.PARTY:
            raise BadInput("The party would see what it gets. Roll in the open, or leave it in the scene.")
        draft.secret, start = self.secret, len(draft.told)
        encounter = find_free_name(first.name, (who.encounter for who in draft.table.characters if who.hidden))
        texts, money, items, recruits = [], Money(0), list[Item](), list[Recruit]()
        for table, face, entry in first.roll_through(draft.book.tables, draft.dice_for(NARRATOR)):
            if face:  # The die would tell players how large the table is.
                draft.say(f"Rolled on {table.name}, 1d{table.sides}: {face}", audience=Readers.NARRATOR, aside=True)
            texts += [entry.text] if entry.text else []
            money += _roll_money(draft, entry)
            items += _roll_goods(draft, entry)
            recruits += _roll_creatures(draft, entry, encounter)
        self._tell(draft, first, texts)
        draft.told.insert(start, draft.told.pop())  # the result leads, and its dice follow
        if (money or items) and (self.secret or self.to is Finder.SCENE):
            _leave_in_scene(draft, first.name, money, items)
        elif money or items:
            Treasure(amount=money, items=tuple(items)).play(draft)
        if recruits:
            Join(characters=tuple(recruits)).play(draft)

    def _tell(self, draft: Draft, table: RandomTable, texts: list[str]) -> None:
        def word(text: str) -> str:
            return f"{table.name}: {text}" if text else f"The Narrator rolls on {table.name}"

        public = " ".join(filter(None, map(for_players, texts)))
        draft.say(word(" ".join(texts)), instead=word(public), text=public if not self.secret else " ".join(texts))
