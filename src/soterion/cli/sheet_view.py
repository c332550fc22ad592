"""The commands that show or print: `sheet show`, `sheet check`, `sheet pdf` and `reference`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soterion.cli.options import AsJson, PackFiles, Paper, load_rules
from soterion.cli.output import say, say_json
from soterion.errors import BadInput

if TYPE_CHECKING:
    from soterion.formats.files.sheet import Sheet
    from soterion.formats.reports.sheet import Summary
    from soterion.rules.schema.book import Ruleset

SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="A sheet, in TOML or JSON.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The PDF to write.")]

_OUR_PDFS = 100_000_000  # bytes, at the very most


def show(
    file: SheetFile,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write it out: JSON if the name ends in .json, else TOML.")
    ] = None,
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Show a sheet with its derived numbers."""
    from soterion.formats.files.detect import check_replaceable, has_content
    from soterion.formats.files.sheet import open_sheet, save_sheet
    from soterion.formats.files.sheet_update import update_sheet
    from soterion.names import fold

    rules = load_rules(packs)
    sheet = open_sheet(file, rules.book)
    if save:
        name, book = sheet.who.name, rules.book
        check_replaceable(save, f"the sheet of {name}", lambda old: fold(open_sheet(old, book).who.name) == fold(name))
        write = update_sheet if has_content(save) else save_sheet  # An update keeps the file's comments.
        write(save, sheet, book)
    report(sheet, rules, as_json=as_json, whole=True, judged=False)


def check(file: SheetFile, packs: PackFiles = None, as_json: AsJson = False) -> None:
    """List the rules' limits that a sheet breaks. Overspent points are only a warning."""
    from soterion.formats.files.sheet import open_sheet

    rules = load_rules(packs)
    report(open_sheet(file, rules.book), rules, as_json=as_json, whole=False)


def pdf(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A sheet, in TOML or JSON.")] = None,
    output: Output = None,
    blank: Annotated[bool, typer.Option("--blank", help="Make an empty sheet, to fill in by hand.")] = False,
    paper: Paper = "A4",
    packs: PackFiles = None,
) -> None:
    """Make a PDF of a sheet. By default it is written beside the sheet's file."""
    from soterion.formats.files.sheet import open_sheet
    from soterion.formats.reports.pdf import sheet_pdf

    if blank == bool(file):
        raise BadInput("give either a sheet or --blank")
    rules = load_rules(packs)
    who = open_sheet(file, rules.book).who if file else None
    _write(output or (file or Path("blank-sheet")).with_suffix(".pdf"), sheet_pdf(who, rules, paper))


def reference(
    scene: Annotated[Path | None, typer.Argument(metavar="[SCENARIO]", help="A scenario whose rulings to use.")] = None,
    output: Output = None,
    paper: Paper = "A4",
    packs: PackFiles = None,
) -> None:
    """Make a PDF of the difficulties and odds, for the Narrator."""
    from soterion.formats.files.scene import open_scene
    from soterion.formats.reports.pdf import make_reference_pdf
    from soterion.rules.schema.book import Ruleset

    rules, name = load_rules(packs), ""
    if scene:
        opened = open_scene(scene, rules.book)
        rules, name = Ruleset(rules.book, opened.table.rulings), opened.name
    _write(output or Path("reference.pdf"), make_reference_pdf(rules, name, paper))


def _write(path: Path, content: bytes) -> None:
    from soterion.documents import read_file, replace_file
    from soterion.formats.files.detect import check_replaceable

    if path.suffix.lower() != ".pdf":
        raise BadInput(f"--output: {path} should end in .pdf")
    # Our PDFs are small, and name Typst as their creator.
    check_replaceable(path, "a PDF that Soterion made", lambda old: b"CreatorTool>Typst" in read_file(old, _OUR_PDFS))
    replace_file(path, content)
    say(f"Wrote {path}")


def report(sheet: "Sheet", rules: "Ruleset", *, as_json: bool, whole: bool, judged: bool = True) -> None:
    from soterion.formats.files.sheet import list_absent_packs
    from soterion.formats.reports.sheet import summary
    from soterion.names import listed
    from soterion.rules.characters.creation import cautions, points_left
    from soterion.rules.characters.gifts import pools_left

    who, shown = sheet.who, summary(sheet.who, rules)
    warnings, left = cautions(who, rules), points_left(who, rules)
    if shown.missing:
        packs = listed(map(repr, list_absent_packs(sheet.packs, rules.book)))
        warnings.append(f"Kept, but unknown without the pack {packs}: {', '.join(shown.missing)}")
    if as_json:
        found = {"problems": shown.problems, "warnings": warnings, "missing": shown.missing, "points_left": left}
        derived = {
            "health_pool": shown.health_pool,
            "target_number": shown.target_number.total,
            "initiative": shown.initiative,
            "armor_rating": shown.armor_rating,
            "purse_copper": who.purse.copper,
            "bonuses": {row.skill.id: row.bonus.total for row in shown.skills if row.bonus},
            "pools": pools_left(who, rules.book),
            "abilities": [asdict(row) for row in shown.abilities],
            "sheet": sheet.fields(rules.book),
        }
        say_json(found | derived if whole else found)
    else:
        if whole:
            _show(shown)
        elif not shown.problems:
            say((f"{who.name} breaks no limit.", "green"))
        if left > 0 and not who.tier:
            say(f"Skill points left: {left}")
        for line, style in (*((each, "red") for each in shown.problems), *((each, "yellow") for each in warnings)):
            say((line, style))
    if judged and shown.problems:
        raise typer.Exit(1)


def _show(shown: "Summary") -> None:
    from soterion.cli.breakdowns import show_table

    who, now = shown.who, shown.vitals
    about = " ".join(filter(None, (shown.race, ", ".join(shown.callings), f"level {who.level}, {who.size}")))
    if shown.experience:
        about += f", {shown.experience:,} experience"
    say((who.name, "bold underline"), f"  {about}")
    say(
        f"Health Pool {now.health}/{shown.health_pool}  Core {now.core}/{now.full_core}  "
        f"Target number {shown.target_number.total}  Initiative {shown.initiative:+}  Purse {who.purse}"
    )
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Attribute", "Score", "Modifier"): [(r.attribute.label, r.score, f"{r.modifier:+}") for r in shown.attributes],
        ("Skill", "Rank", "Bonus"): [
            (r.skill.name, r.rank, f"{r.bonus.total:+}" if r.bonus else "passive") for r in shown.skills
        ],
        ("Weapon", "Damage", "With bonuses", "Bonus"): [
            (r.weapon.name, r.weapon.damage, r.damage, f"{r.skill.bonus.total:+}" if r.skill.bonus else "")
            for r in shown.weapons
        ],
    }
    for heads, rows in tables.items():
        if rows:
            say()
            show_table(heads, rows)
    say()
    for row in shown.abilities:
        notes = "; ".join(filter(None, (row.cost, row.goods and f"from {row.goods}")))
        say((row.name, "bold"), f" ({notes})" if notes else "", f": {row.sentence}")
    if shown.abilities:
        say()
    worn = ", ".join(shown.armor)
    gives = (f"{row.weapon.name}: {row.gives}" for row in shown.weapons if row.gives)
    conditions = (f"{row.name} ({row.effects})" if row.effects else row.name for row in shown.conditions)
    lines = {
        "Pools": ", ".join(f"{row.name} {row.left}/{row.full}" for row in shown.pools),
        "Bonuses": "; ".join(shown.bonuses),
        "Weapons' bonuses": "; ".join(dict.fromkeys(gives)),
        "Conditions, counted above while they last": ", ".join(conditions),
        "Armor": worn and f"{worn} (rating {shown.suit.rating}, soaks {shown.suit.soak})",
        "Armor in all": f"rating {shown.armor_rating}, soaks {shown.soak}" if shown.soak != shown.suit.soak else "",
        "Gear": ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in shown.gear),
        "Gifts": "; ".join(shown.gifts),
        "Notes": who.notes,
    }
    for label, text in lines.items():
        if text:
            say((f"{label}: ", "bold"), text)
