"""The `check` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from soterion.cli.options import AsJson, Faces, PackFiles, Seed, choose_dice, load_rules, read_pairs
from soterion.cli.output import say_json
from soterion.errors import BadInput

if TYPE_CHECKING:
    from soterion.rules.schema.book import Book
    from soterion.rules.schema.content import Skill
    from soterion.rules.schema.enums import Attribute


def _complete_skill() -> list[str]:
    from soterion.packs.loading import built_in
    from soterion.rules.schema.enums import Attribute

    skills = (key for key, skill in built_in().skills.items() if skill.attribute)
    return list(dict.fromkeys([*skills, *(each.value for each in Attribute)]))


def _complete_difficulty() -> list[str]:
    from soterion.packs.loading import built_in

    situations = (key for rows in built_in().situations.values() for key in rows)
    return list(dict.fromkeys([*(each.value for each in built_in().ladder), *situations]))


def _complete_ruling() -> list[str]:
    from soterion.rules.schema.rulings import Rulings

    return list(Rulings.model_fields)


def check(
    name: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A skill or attribute.", autocompletion=_complete_skill)
    ],
    sheet: Annotated[Path | None, typer.Option(metavar="FILE", help="The character who rolls.")] = None,
    rank: Annotated[int | None, typer.Option(metavar="N", help="The rank in the skill.")] = None,
    score: Annotated[
        int | None, typer.Option(metavar="N", help="The score of the attribute that the check uses.")
    ] = None,
    difficulty: Annotated[
        str | None,
        typer.Option(
            "--difficulty",
            "--situation",
            metavar="WHAT",
            help="A category such as hard, one of the skill's situations, or a number. The default is 15.",
            autocompletion=_complete_difficulty,
        ),
    ] = None,
    steps: Annotated[int, typer.Option(metavar="N", help="Make it N categories harder, or easier if negative.")] = 0,
    modifier: Annotated[int, typer.Option(metavar="N", help="Points added to the target number.")] = 0,
    ruling: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a ruling. Can be repeated.", autocompletion=_complete_ruling),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Roll even if a game rule refuses.")] = False,
    odds_only: Annotated[bool, typer.Option("--odds", help="Show the terms and the chance, and do not roll.")] = False,
    packs: PackFiles = None,
    faces: Faces = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll one skill or attribute check, or show its odds.

    --rank and --score override the sheet. With no sheet, the character has any kit that the skill needs.
    """
    from soterion.cli.breakdowns import show_entry, show_odds
    from soterion.formats.files.scene import read_scene
    from soterion.play.engine.in_memory import Playthrough
    from soterion.rules.schema.enums import Attribute

    choose_dice(faces, seed)
    if odds_only and (faces, seed) != (None, None):
        raise BadInput("--odds rolls nothing, so it takes no --dice or --seed")
    book = load_rules(packs).book
    using = _find_skill_or_attribute(" ".join(name), book)
    who = _build_character(using, sheet, rank, score, book)
    scene = {"packs": who.pop("packs", ()), "rulings": read_pairs("--ruling", ruling, "extra_dice_chain=true")}
    game = Playthrough(read_scene(scene | {"characters": [who]}, book).table, book, seed)
    action = {"do": "check", "actor": who["name"], "dice": faces, "force": force}
    action |= {"attribute": using} if isinstance(using, Attribute) else {"skill": using.id}
    action |= {"difficulty": difficulty, "steps": steps, "modifier": modifier}
    if odds_only:
        odds = game.odds(action)
        assert odds, "a check always rolls"
        say_json(odds.fields()) if as_json else show_odds(odds)
    else:
        entry = game.play(action)
        say_json(entry.fields()) if as_json else show_entry(entry)


def _find_skill_or_attribute(name: str, book: "Book") -> "Skill | Attribute":
    from soterion.names import Index
    from soterion.rules.schema.enums import Attribute
    from soterion.rules.schema.lookups import ATTRIBUTES

    if book.known_skill(name):
        return book.skill(name)
    if attribute := ATTRIBUTES.get(name):
        return attribute
    if name.rpartition(" ")[2].isdecimal():
        raise BadInput(f"cannot read {name[:80]!r} as a skill; join real dice with commas, as in --dice 5,8,1")
    hint = Index.of("name", [*book.skills, *(each.value for each in Attribute)]).hint(name)
    raise BadInput(f"unknown skill or attribute {name[:80]!r}{hint or book.indexes.skills.hint(name)}")


def _build_character(
    using: "Skill | Attribute", sheet: Path | None, rank: int | None, score: int | None, book: "Book"
) -> dict[str, Any]:
    from soterion import limits
    from soterion.formats.files.sheet import open_sheet
    from soterion.rules.characters.character import overlaid
    from soterion.rules.schema.content import Skill

    skill, attribute = (using, using.attribute) if isinstance(using, Skill) else (None, using)
    for flag, number in (("--rank", rank), ("--score", score)):
        if not 0 <= (number or 0) <= limits.RATING:
            raise BadInput(f"{flag}: must be from 0 to {limits.RATING}")
    kit = [skill.kit] if skill and skill.kit else []
    if skill and skill.effect == "craft":
        kit.append("exceptional crafting kit")  # This kit gives the Average difficulty that other checks have.
    who: dict[str, Any] = open_sheet(sheet, book).fields(book) if sheet else {"name": "Character", "gear": kit}
    if rank is not None:
        if not skill:
            raise BadInput("--rank: an attribute has no rank; give its --score")
        who = overlaid(who, {"skills": {skill.id: rank}}, book)
    if score is not None and attribute:
        who.get("modifiers", {}).pop(attribute.value, None)  # A typed-in modifier would win over the score.
        who = overlaid(who, {"attributes": {attribute.value: score}}, book)
    return who
