"""The `armor quote` and `armor best` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soterion import limits
from soterion.cli.options import AsJson, PackFiles, load_rules, read_pairs
from soterion.cli.output import say, say_json
from soterion.errors import BadInput, Refusal

if TYPE_CHECKING:
    from soterion.rules.characters.character import Character
    from soterion.rules.equipment.suits import Suit
    from soterion.rules.schema.book import Ruleset


def _complete_armor() -> list[str]:
    from soterion.packs.loading import built_in

    return list(built_in().wearables)


def _complete_size() -> list[str]:
    from soterion.rules.schema.enums import Size

    return [each.value for each in Size]


Wearer = Annotated[
    str | None,
    typer.Option(
        "--size", metavar="SIZE", help="From tiny to huge. The default is medium.", autocompletion=_complete_size
    ),
]
SheetFile = Annotated[Path | None, typer.Option("--sheet", metavar="FILE", help="The character who will wear it.")]


def quote(
    items: Annotated[
        list[str],
        typer.Argument(metavar="ITEM", help="Sets, or pieces such as plate/helm.", autocompletion=_complete_armor),
    ],
    size: Wearer = None,
    sheet: SheetFile = None,
    bonus: Annotated[list[str] | None, typer.Option(metavar="ITEM=N", help="A piece's craft bonus.")] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Show a suit's rating, price, weight and time to put on."""
    from soterion.rules.characters.belongings import Item
    from soterion.rules.equipment.suits import Suit
    from soterion.rules.schema.fields import located

    if len(items) > limits.ITEMS:
        raise BadInput(f"a suit has at most {limits.ITEMS} items")
    rules = load_rules(packs)
    find, who = rules.book.armor_index.find, _load_wearer(sheet, size, rules)
    names = [find(name).id for name in items]
    bonuses = {find(name).id: value for name, value in read_pairs("--bonus", bonus, "plate/helm=0.5").items()}
    if stray := bonuses.keys() - set(names):
        raise BadInput(f"--bonus: {min(stray)} is not among the items")
    worn = located(lambda: [Item.model_validate({"name": name, "bonus": bonuses.get(name, 0)}) for name in names])
    suit = Suit.of(worn, who.size, rules)
    if suit.overlaps:
        raise Refusal("; ".join(list(dict.fromkeys(suit.overlaps))[:10]))
    _show(suit, who if sheet else None, as_json=as_json)


def best(
    budget: Annotated[
        str | None, typer.Option(metavar="MONEY", help="The most to spend. With --sheet, the default is its purse.")
    ] = None,
    size: Wearer = None,
    weight: Annotated[str | None, typer.Option(metavar="LB", help="The most that the suit may weigh.")] = None,
    sheet: SheetFile = None,
    against: Annotated[
        str, typer.Option(metavar="TIER", help="With --sheet, the tier of foe to guard against.")
    ] = "average",
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Find the best suit for a budget: the highest rating, then the lowest price.

    With --sheet, find the suit in which that character can expect the least damage. This allows for the evasion that
    heavy armor costs.
    """
    from soterion.rules.armor.best_suit import Order

    if budget is None and not sheet:
        raise BadInput("give a --budget, or a --sheet whose purse is the budget")
    rules = load_rules(packs)
    who = _load_wearer(sheet, size, rules)
    order = Order.read({"budget": budget or who.purse, "weight": weight, "against": against}, rules.book)
    _show(order.filled(who, rules, safest=bool(sheet)), who if sheet else None, order.against, as_json=as_json)


def _load_wearer(sheet: Path | None, size: str | None, rules: "Ruleset") -> "Character":
    from soterion.formats.files.sheet import open_sheet
    from soterion.names import Index
    from soterion.rules.characters.character import Character
    from soterion.rules.schema.enums import Size
    from soterion.rules.schema.fields import located

    who = open_sheet(sheet, rules.book).who if sheet else Character(name="Wearer")
    sizes = Index("size", {each.value: each for each in Size})
    return who if size is None else who.but(size=located(lambda: sizes.find(size), "--size"))


def _show(suit: "Suit", who: "Character | None", against: str = "average", *, as_json: bool) -> None:
    from soterion.cli.breakdowns import format_origin, show_table
    from soterion.rules.armor.best_suit import expected_harm
    from soterion.rules.armor.donning import evasion_lost
    from soterion.rules.equipment.suits import Suit
    from soterion.rules.schema.fields import decimal

    rules, own = suit.rules, {}
    if who:
        dressed = who.but(armor=tuple(item for _, item in suit.worn))
        harm = float(expected_harm(dressed, against, rules))
        own = {"evasion_lost": evasion_lost(dressed, rules), "expected_damage": harm}
    if as_json:
        figures = {"rating": suit.rating, "price_copper": suit.price.copper, "weight_lb": float(suit.weight_lb)}
        figures |= {"seconds_to_don": suit.seconds_to_don, "needs_doublet": suit.needs_doublet, "soak": suit.soak}
        say_json(figures | own | {"items": [armor.id for armor, _ in suit.worn]})
        return
    if not suit.worn:
        say("No armor within those limits does any good.")
        return

    def cells(part: Suit) -> tuple[object, ...]:
        return str(part.price), decimal(part.weight_lb), part.seconds_to_don

    rows = [
        (armor.name, decimal(armor.rating), *cells(Suit.of([item], suit.size, rules)), armor.set.origin)
        for armor, item in suit.worn
    ]
    total = (f"{suit.size.label} suit", suit.rating, *cells(suit), "")
    heads = ("Armor", "Rating", "Price", "Pounds", "Seconds to put on", "Origin")
    show_table(heads, [*rows, total], [""] * len(rows) + ["bold"])
    if suit.outer and len(suit.outer) < len(suit.worn):
        say("A doublet's rating is not added to the armor over it.")
    if suit.craft_bonus:
        say(f"Soaks {suit.soak} with its craft bonus.")
    if heavy := suit.hindrance:
        say(f"Leaves {heavy.leaves}.  ", format_origin(heavy.origin, heavy.rule))
    if who:
        blow = f"{own['expected_damage']:.1f} damage an attack from a foe of the {against} tier"
        say(f"{who.name} loses {own['evasion_lost']} evasion in it, and can expect {blow}.")
    for problem in suit.problems:
        say((f"{problem}.", "yellow"))
