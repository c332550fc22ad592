"""The commands that make or change a sheet file: `sheet new`, `level`, `buy` and `sell`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from soterion.cli.options import AsJson, PackFiles, Seed, choose_dice, load_rules, read_pairs
from soterion.cli.output import say, say_json
from soterion.cli.sheet_view import SheetFile, report
from soterion.errors import BadInput

if TYPE_CHECKING:
    from collections.abc import Callable

    from soterion.rules.characters.character import Character
    from soterion.rules.schema.book import Ruleset

MoreRanks = Annotated[
    list[str] | None, typer.Option("--skill", metavar="NAME=N", help="Ranks to add, bought with points. Repeatable.")
]
ClassName = Annotated[str | None, typer.Option("--class", metavar="NAME", help="A class from a pack.")]
ProfessionName = Annotated[str | None, typer.Option("--profession", metavar="NAME", help="A profession from a pack.")]
OwnPrice = Annotated[
    str | None, typer.Option("--price", metavar="MONEY", help="The price of each, instead of the listed one.")
]


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it: TOML, or JSON if it ends in .json.")],
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="By default, the file's name.")] = None,
    kind: Annotated[
        str | None,
        typer.Option("--ready-made", metavar="KIND", help="Start from an equipped fighter, archer, scout or envoy."),
    ] = None,
    race: Annotated[str | None, typer.Option(metavar="NAME", help="See `soterion rules --kind race`.")] = None,
    class_: ClassName = None,
    profession: ProfessionName = None,
    score: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N", help="An attribute's score, before the race's bonus. The others are rolled. Repeatable."
        ),
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="SKILL", help="A starting skill. Give two, for ranks 4 and 2; or one craft, for rank 5."),
    ] = None,
    skills: MoreRanks = None,
    level: Annotated[int | None, typer.Option(metavar="N", help="A new character is level 4.")] = None,
    size: Annotated[str | None, typer.Option("--size", metavar="SIZE", help="By default, the race's.")] = None,
    health_pool: Annotated[int | None, typer.Option(metavar="N", help="By default, from Health and level.")] = None,
    purse: Annotated[str | None, typer.Option(metavar="MONEY", help="By default, 2,000 drachma.")] = None,
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Make a character. If it breaks a rule's limit, the file is still written, and the exit status is 1."""
    from soterion.formats.files.ready_made import ready_made
    from soterion.formats.files.sheet import Sheet, save_sheet
    from soterion.rules.characters.creation import Blueprint, roll_scores
    from soterion.rules.schema.fields import located

    if file.exists():
        raise BadInput(f"{file}: is there already; choose another name, or remove it first")
    if len(start or ()) > 2:
        raise BadInput("--start: a character starts with at most two skills")
    rules = load_rules(packs)
    typed: dict[str, Any] = {"race": race, "level": level, "size": size, "health_pool": health_pool, "purse": purse}
    typed |= {"class": class_, "profession": profession}
    typed |= {"scores": read_pairs("--score", score, "strength=14"), "ranks": read_pairs("--skill", skills, "bow=3")}
    typed |= dict(zip(("first", "second"), start or (), strict=False))
    choices = {key: value for key, value in typed.items() if value not in (None, {})}
    if kind and choices:
        raise BadInput("--ready-made: takes only a --name")
    if kind:
        who = ready_made(kind, rules, name or "")
    else:
        choices["name"] = name or file.stem[:1].upper() + file.stem[1:]
        plan = located(lambda: Blueprint.model_validate(choices, context=rules.book))
        who = plan.but(scores=roll_scores(plan.race, choose_dice(None, seed), rules) | plan.scores).character(rules)
    save_sheet(file, Sheet(who), rules.book)
    report(Sheet(who), rules, as_json=as_json, whole=True)


def level(
    file: SheetFile,
    skills: MoreRanks = None,
    class_: ClassName = None,
    profession: ProfessionName = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Raise a character's level by one, and spend the new skill points."""
    from soterion.rules.characters.creation import Blueprint, next_level
    from soterion.rules.schema.fields import located

    def actions(who: "Character", rules: "Ruleset") -> list[dict[str, Any]]:
        typed = {"ranks": read_pairs("--skill", skills, "bow=3"), "class": class_, "profession": profession}
        plan = located(lambda: Blueprint.model_validate(typed, context=rules.book))
        return [{"do": "edit", "set": next_level(who, plan, rules)}]

    _change(file, packs, actions, as_json=as_json)


def buy(
    file: SheetFile,
    items: Annotated[list[str], typer.Argument(metavar="ITEM", help='Any goods, such as chain or "arrow x20".')],
    price: OwnPrice = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Buy goods from the character's purse. Armor is put on. If anything is refused, nothing is bought."""
    from soterion.play.engine.in_memory import plan_purchase

    _change(file, packs, lambda who, rules: plan_purchase(who, items, rules, price), as_json=as_json)


def sell(
    file: SheetFile,
    items: Annotated[list[str], typer.Argument(metavar="ITEM", help="Goods that are carried or worn.")],
    price: OwnPrice = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Sell a character's goods, for part of their listed price."""
    from soterion.rules.characters.belongings import Item

    sales = [
        {"do": "sell", "item": item["name"], "quantity": item.get("quantity", 1), "price": price}
        for item in map(Item.tidy, items)
    ]
    _change(file, packs, lambda who, rules: sales, as_json=as_json)


def _change(
    file: Path,
    packs: list[Path] | None,
    actions: "Callable[[Character, Ruleset], list[dict[str, Any]]]",
    *,
    as_json: bool,
) -> None:
    from soterion.formats.files.sheet import open_sheet
    from soterion.formats.files.sheet_update import update_sheet
    from soterion.formats.reports.bonuses import describe_class_gains
    from soterion.play.engine.in_memory import play_on_sheet
    from soterion.play.views.log import SeenLine
    from soterion.rules.characters.creation import cautions, points_left

    rules = load_rules(packs)
    sheet = open_sheet(file, rules.book)
    who, told = play_on_sheet(sheet.who, actions(sheet.who, rules), rules)
    update_sheet(file, replace(sheet, who=who), rules.book)
    if as_json:
        say_json({"results": [each.fields() for each in told], "sheet": who.written()})
        return
    for line in (line for each in told for line in each.lines if isinstance(line, SeenLine)):
        say(line.text)
    if who.level == sheet.who.level:
        say((f"{who.name} has {who.purse} left.", "bold"))
        return
    for gain in describe_class_gains(who, sheet.who, rules.book)[1]:
        say(gain)
    say((f"Skill points left: {max(0, points_left(who, rules))}", "bold"))
    for caution in cautions(who, rules):
        say((caution, "yellow"))
