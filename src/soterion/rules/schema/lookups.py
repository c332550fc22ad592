"""Fields that name something in the book.

They are checked when a book is given as the validation context, as it is for whatever people type. Stored data is read
without one, so a character still opens when the pack that it drew on is gone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index
from soterion.rules.schema.abilities import Pools
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Name, Rank, Signed, normalize_keys


@dataclass(frozen=True)
class Names:
    """Marks what a field names, so that a form can offer the choices."""

    what: str


def book_of(info: ValidationInfo) -> Book | None:
    return info.context if isinstance(info.context, Book) else None


def _proper(find: Callable[[Book, str], str], book: Book | None, name: str) -> str:
    try:
        return find(book, name) if book else name
    except BadInput:
        if book and book.lenient:
            return name
        raise


def _found(find: Callable[[Book, str], str]) -> AfterValidator:
    return AfterValidator(lambda name, info: _proper(find, book_of(info), name))


def _skill_id(book: Book, name: str) -> str:
    return book.skill(name).id


def _skill_keys(table: Any, info: ValidationInfo) -> Any:
    book = book_of(info)
    return normalize_keys(table, lambda name: _proper(_skill_id, book, name)) if book else table


def _pool_keys(table: Any, info: ValidationInfo) -> Any:
    book = book_of(info)
    return normalize_keys(table, book.pool_id) if book else table


def goods_id(book: Book, name: str) -> str:
    """Return the id of armor or gear that the book lists; any other text stays as it is."""
    found = book.armor_index.get(name) or book.indexes.gear.get(name)
    return found.id if found else name


ATTRIBUTES = Index("attribute", {a.value: a for a in Attribute}, [(s, a.value) for a in Attribute for s in a.spellings])
_ByAttribute = BeforeValidator(lambda table: normalize_keys(table, ATTRIBUTES.find))

SkillId = Annotated[Name, _found(_skill_id), Names("skill")]
GroupId = Annotated[Name, _found(lambda book, name: book.indexes.groups.find(name).id), Names("group")]
RaceId = Annotated[Name, _found(lambda book, name: book.indexes.races.find(name).id), Names("race")]
TierId = Annotated[Name, _found(lambda book, name: book.indexes.tiers.find(name).id), Names("tier")]
AbilityId = Annotated[Name, _found(lambda book, name: book.indexes.abilities.find(name).id), Names("ability")]
ClassId = Annotated[Name, _found(lambda book, name: book.indexes.classes.find(name).id), Names("class")]
ProfessionId = Annotated[Name, _found(lambda book, name: book.indexes.professions.find(name).id), Names("profession")]
ShopId = Annotated[Name, _found(lambda book, name: book.indexes.shops.find(name).id)]
GoodsId = Annotated[Name, _found(goods_id)]
Ranks = Annotated[dict[Name, Rank], Field(max_length=limits.ITEMS), BeforeValidator(_skill_keys)]
PoolPoints = Annotated[Pools, BeforeValidator(_pool_keys)]
Scores = Annotated[dict[Attribute, Rank], _ByAttribute]
Modifiers = Annotated[dict[Attribute, Signed], _ByAttribute]
Who = Annotated[Name, Names("character")]
Several = Annotated[tuple[Name, ...], Field(max_length=limits.CHARACTERS), Names("characters")]
DeviceName = Annotated[Name, Names("device")]
ChestName = Annotated[Name, Names("chest")]
MapName = Annotated[Name, Names("map")]
SceneName = Annotated[Name, Names("scene")]
WeaponName = Annotated[Name, Names("weapon")]
