"""The `roll` and `odds` commands."""

from typing import Annotated

import typer

from soterion import limits
from soterion.cli.options import AsJson, Faces, Seed, choose_dice
from soterion.cli.output import draw_bar, format_fraction, say, say_json
from soterion.dice.rolls import ExtraDice
from soterion.errors import BadInput

_TABLE = range(6, 49)
_BAR_WIDTH = 40


def roll(
    expression: Annotated[
        list[str], typer.Argument(metavar="DICE", help="Such as 2d6+3 or 4d6kh3, then a label if you like.")
    ],
    faces: Faces = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll any dice. Unlike in a check, a 1 or an 8 earns no extra die."""
    from soterion.dice.notation import parse
    from soterion.dice.sources import TypedDice
    from soterion.names import Index

    # Dashes are let through for the sake of "-2+3d8", so a mistyped option arrives here.
    for word in expression:
        if word.startswith("--") and word[2:3].isalpha():
            hint = Index.of("option", ["--dice", "--seed", "--json"]).hint(word.partition("=")[0])
            raise BadInput(f"unknown option {word[:80]!r}{hint}")
    notation = parse(" ".join(expression))
    dice = choose_dice(faces, seed)
    rolled = notation.roll(dice, str(notation))
    if isinstance(dice, TypedDice):
        dice.finish()
    if as_json:
        fields = {"notation": str(notation), "label": notation.label, "dice": rolled.faces, "total": rolled.total}
        say_json(fields | {"dropped": [rolled.faces[place] for place in rolled.dropped]})
    else:
        say(f"{notation} {notation.label}".strip(), ": ", (f"[{rolled}]", "cyan"), " = ", (str(rolled.total), "bold"))


def odds(
    needed: Annotated[int | None, typer.Option(metavar="N", help="The total that the dice must reach.")] = None,
    extra_dice: Annotated[
        ExtraDice,
        typer.Option(case_sensitive=False, help="Which dice earn another on a 1 or 8: none, the first three, or all."),
    ] = ExtraDice.ONCE,
    chart: Annotated[bool, typer.Option("--chart", help="With --needed, draw each total's chance.")] = False,
    by_rank: Annotated[bool, typer.Option("--by-rank", help="Show the chance by bonus and difficulty.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact chance that a check's dice reach a total. Without --needed, show it for every total."""
    from soterion.dice.odds import chance, percent

    if needed is not None and abs(needed) > limits.NEEDED:
        raise BadInput(f"--needed: must be from -{limits.NEEDED} to {limits.NEEDED}")
    if chart or by_rank:
        _draw_chart(needed, extra_dice, by_rank=by_rank, as_json=as_json)
        return
    chances = {total: chance(total, extra_dice) for total in (_TABLE if needed is None else [needed])}
    if as_json:
        rows = [{"needed": total, "chance": format_fraction(share)} for total, share in chances.items()]
        say_json({"table": rows} if needed is None else rows[0])
    elif needed is None:
        say(("needs  chance", "bold"))
        for total, share in chances.items():
            say(f"{total:>5}  {percent(share):>6}", (f"  {draw_bar(share, _BAR_WIDTH)}".rstrip(), "cyan"))
    else:
        say(f"needs {needed}: {percent(chances[needed])} (exactly {chances[needed]})")


def _draw_chart(needed: int | None, extra: ExtraDice, *, by_rank: bool, as_json: bool) -> None:
    from soterion.cli.charts import show_chances, show_chart
    from soterion.forecast.odds_charts import roll_chart
    from soterion.packs.loading import built_in
    from soterion.rules.checks.difficulty import chances_by_bonus
    from soterion.rules.schema.book import Ruleset

    if by_rank == (needed is not None):
        raise BadInput("--chart needs --needed, and --by-rank takes none")
    if needed is not None:
        say_json(roll_chart(needed, extra).fields()) if as_json else show_chart(roll_chart(needed, extra))
        return
    min_rank = limits.RATING if extra is ExtraDice.NONE else 0
    rulings = built_in().rulings.but(extra_dice_chain=extra is ExtraDice.CHAIN, extra_dice_min_rank=min_rank)
    rules = Ruleset(built_in(), rulings)
    chances = chances_by_bonus(rules, range(0, 31, 2))
    if as_json:
        say_json({"by_bonus": {bonus: list(map(format_fraction, row)) for bonus, row in chances.items()}})
    else:
        show_chances(chances, rules)
