"""`armor quote`."""

from typing import Annotated

import typer

from soterion import limits
from soterion.cli.options import AsJson, starting
from soterion.cli.output import say, say_json
from soterion.errors import BadInput, Refusal


def _wearables(incomplete: str) -> list[str]:
    from soterion.packs.loading import built_in

    return starting(incomplete, built_in().wearables)


def _sizes(incomplete: str) -> list[str]:
    from soterion.rules.words import Size

    return starting(incomplete, (each.value for each in Size))


def quote(
    items: Annotated[
        list[str],
        typer.Argument(metavar="ITEM", help="Sets, or pieces such as plate/helm.", autocompletion=_wearables),
    ],
    size: Annotated[
        str, typer.Option("--size", metavar="SIZE", help="From tiny to huge.", autocompletion=_sizes)
    ] = "medium",
    as_json: AsJson = False,
) -> None:
    """Show a suit's rating, price, weight and time to put on."""
    from soterion.cli.breakdowns import origin_mark, show_table
    from soterion.names import Index
    from soterion.packs.loading import built_in
    from soterion.rules.armor import Suit
    from soterion.rules.belongings import Item
    from soterion.rules.book import Ruleset
    from soterion.rules.fields import decimal, located
    from soterion.rules.words import Size

    if len(items) > limits.ITEMS:
        raise BadInput(f"a suit has at most {limits.ITEMS} items")
    book = built_in()
    rules = Ruleset(book, book.rulings)
    wearer = located(lambda: Index("size", {each.value: each for each in Size}).find(size), "--size")
    suit = Suit.of([Item(name=book.armor_index.find(name).id) for name in items], wearer, rules)
    if suit.overlaps:
        raise Refusal("; ".join(list(dict.fromkeys(suit.overlaps))[:10]))
    if as_json:
        figures = {"rating": suit.rating, "price_copper": suit.price.copper, "weight_lb": float(suit.weight_lb)}
        say_json(figures | {"seconds_to_don": suit.seconds_to_don, "needs_doublet": suit.needs_doublet})
        return

    def cells(part: Suit) -> tuple[object, ...]:
        return part.price.drachma, decimal(part.weight_lb), part.seconds_to_don

    rows = [
        ((armor.name, decimal(armor.rating), *cells(Suit.of([item], wearer, rules)), armor.set.origin), "")
        for armor, item in suit.worn
    ]
    total = ((f"{wearer.label} suit", suit.rating, *cells(suit), ""), "bold")
    show_table(("Armor", "Rating", "Drachma", "Pounds", "Seconds to put on", "Origin"), [*rows, total])
    if suit.outer and len(suit.outer) < len(suit.worn):
        say("A doublet's rating is not added to the armor over it.")
    if heavy := suit.hindrance:
        left = f"Leaves {heavy.defense} of Defense and {heavy.agility or 'none'} of the Agility bonus.  "
        say(left, origin_mark(heavy.origin, heavy.rule))
    for problem in suit.problems:
        say((f"{problem}.", "yellow"))
