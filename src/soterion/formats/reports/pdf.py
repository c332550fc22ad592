"""PDFs of a sheet, an evening and the Narrator's reference. The Typst templates receive finished text."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from importlib.util import find_spec
from typing import Any

from soterion import limits
from soterion.child_process import run_in_child
from soterion.dice.odds import chance, percent
from soterion.errors import Refusal
from soterion.formats.reports.evening import Chapter, Row
from soterion.formats.reports.sheet import Summary, summary
from soterion.formats.reports.typesetting import join_pdfs, typeset
from soterion.names import Index, listed, signed
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import extra_dice
from soterion.rules.checks.difficulty import chances_by_bonus, climb_ladder
from soterion.rules.combat.attacks import Circumstances
from soterion.rules.equipment.suits import Suit, weight_lb
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute, Category, Motion, Size, Wind
from soterion.rules.schema.fields import decimal
from soterion.rules.schema.ruling_words import WORDINGS

_PAPERS = Index("paper", {"A4": "a4", "Letter": "us-letter"}, [("US Letter", "Letter")])
_FIGURES = ("Health Pool", "Core", "Wounds", "Target number", "Armor rating", "Soak", "Initiative")
_NEEDED = range(7, 37)
_PART_BYTES = 400_000  # of text. Typst takes 150 to 400 times as much memory.
_LINE_BYTES = 40  # What a line costs however short it is.


def _make_pdf(template: str, paper: str, data: dict[str, Any]) -> bytes:
    if not find_spec("typst"):
        raise Refusal(
            "PDFs cannot be made on this computer: they need the typst package, which has no build for Windows on ARM. "
            "Anywhere else, run: pip install typst"
        )
    return run_in_child(typeset, template, json.dumps(data | {"paper": _PAPERS.find(paper)}))


def _split_rows(rows: list[Row]) -> list[list[Row]]:
    parts: dict[int, list[Row]] = {0: []}
    size = 0
    for row in rows:
        parts.setdefault(size // _PART_BYTES, []).append(row)
        size += sum(len(line.encode(errors="replace")) + _LINE_BYTES for line in row.lines)
        if size > limits.PDF_TEXT_BYTES:
            megabytes = limits.PDF_TEXT_BYTES // 10**6
            raise Refusal(f"A PDF holds at most {megabytes} MB of text. Save it as Markdown instead")
    return list(parts.values())


def make_evening_pdf(chapter: Chapter, paper: str = "A4") -> bytes:
    """Typeset an evening. A very long one is made in parts, each with its own heading and page numbers."""
    parts, made = _split_rows(chapter.rows), list[bytes]()
    if len(parts) == 1:
        return _make_pdf("evening.typ", paper, asdict(chapter))
    for number, rows in enumerate(parts, 1):
        part = replace(chapter, about=f"{chapter.about} · Part {number} of {len(parts)}", rows=rows)
        made.append(_make_pdf("evening.typ", paper, asdict(replace(part, recap=[]) if made else part)))
    return run_in_child(join_pdfs, chapter.title, made)


def _texts(rows: Iterable[Iterable[object]]) -> list[list[str]]:
    return [[str(cell) for cell in row] for row in rows]


def sheet_pdf(who: Character | None, rules: Ruleset, paper: str = "A4") -> bytes:
    """Typeset a character's sheet, or a blank one if `who` is None."""
    blank = dict.fromkeys(("name", "about", "suit", "purse"), "") | {
        "figures": [(label, "", "") for label in _FIGURES],
        "attributes": [(each.label, "", "") for each in Attribute],
        **dict.fromkeys(("skills", "weapons", "armor", "gear", "pools", "abilities", "prose"), ()),
    }
    if not who:
        return _make_pdf("sheet.typ", paper, blank)
    # Paper outlasts conditions, so they are listed but left out of the figures.
    lasting = replace(summary(who.having(conditions=()), rules), conditions=summary(who, rules).conditions)
    return _make_pdf("sheet.typ", paper, _fill_sheet(lasting))


def _fill_sheet(sheet: Summary) -> dict[str, Any]:
    who, suit, now = sheet.who, sheet.suit, sheet.vitals
    figures = (
        (sheet.health_pool, f"now {now.health}" if who.state.wounds else ""),
        (now.full_core, f"now {now.core}" if who.state.core_wounds else ""),
        ("", ""),
        (sheet.target_number.total, f"{sheet.unaware_target_number.total} unaware"),
        (sheet.armor_rating, ""),
        (sheet.soak, "off each hit"),
        (signed(sheet.initiative), f"+ {suit.rules.rulings.initiative_dice}"),
    )
    about = (
        sheet.race,
        *sheet.callings,
        f"Level {who.level}" + (f" ({who.experience:,} experience)" if who.experience else ""),
        who.size.label,
        f"{decimal(who.height_ft)} ft tall" if "height_ft" in who.written() else "",
    )
    heavy = suit.hindrance
    hinders = f" Leaves {heavy.leaves}." if heavy else ""
    conditions = [f"{row.name}: {row.effects}" if row.effects else row.name for row in sheet.conditions]
    prose = {
        "Bonuses": ["; ".join(sheet.bonuses)] if sheet.bonuses else [],
        "Gifts": ["; ".join(sheet.gifts)] if sheet.gifts else [],
        "Conditions now, not counted above": conditions,
        "Broken limits": sheet.problems,
        "Kept from a missing pack": [listed(sheet.missing)] if sheet.missing else [],
        "Notes": [line for line in who.notes.splitlines() if line.strip()],
    }
    return {
        "name": who.name,
        "about": " · ".join(filter(None, about)),
        "figures": _texts((label, *figure) for label, figure in zip(_FIGURES, figures, strict=True)),
        "attributes": _texts((row.attribute.label, row.score, signed(row.modifier)) for row in sheet.attributes),
        "skills": _texts((r.skill.name, r.rank, signed(r.bonus.total) if r.bonus else "—") for r in sheet.skills),
        "weapons": _texts(
            (
                row.weapon.name[0].upper() + row.weapon.name[1:],
                row.gives,
                row.skill.skill.name,
                signed(row.skill.bonus.total) if row.skill.bonus else "",
                row.weapon.damage,
                row.damage,
                "" if row.shots is None else row.shots,
            )
            for row in sheet.weapons
        ),
        "armor": _texts(
            (
                armor.name,
                decimal(armor.rating),
                decimal(item.bonus) if item.bonus else "",
                decimal(weight_lb(armor, item.size or who.size, suit.rules.book)),
            )
            for armor, item in suit.worn
        ),
        "suit": f"{decimal(suit.weight_lb)} lb; {suit.seconds_to_don} seconds to put on.{hinders}" if suit.worn else "",
        "gear": _texts(sheet.gear),
        "pools": _texts((row.name, row.full, f"now {row.left}" if row.left < row.full else "") for row in sheet.pools),
        "abilities": _texts((row.name, row.goods, row.cost, row.sentence) for row in sheet.abilities),
        "purse": str(who.purse),
        "prose": [(title, lines) for title, lines in prose.items() if lines],
    }


def _section(title: str, origin: str, heads: Iterable[object], rows: Iterable[Iterable[object]]) -> dict[str, Any]:
    return {"title": title, "origin": origin, "heads": _texts([heads])[0], "rows": _texts(rows)}


def make_reference_pdf(rules: Ruleset, table_name: str = "", paper: str = "A4") -> bytes:
    book, rulings = rules.book, rules.rulings
    ladder = [f"{each.label} {book.ladder[each]}" for each in Category]
    extra = extra_dice(rules, rulings.extra_dice_min_rank)
    needs: list[list[object]] = []
    for half in (_NEEDED[: len(_NEEDED) // 2], _NEEDED[len(_NEEDED) // 2 :]):
        needs += [["Needs", *half], ["Chance", *(percent(chance(total, extra)) for total in half)]]
    by_bonus = ([signed(bonus), *map(percent, row)] for bonus, row in chances_by_bonus(rules, range(0, 25, 3)).items())
    situations = (
        [key.capitalize(), *("; ".join(row.name for row in rows.values() if row.category is c) for c in Category)]
        for key, rows in book.situations.items()
    )

    def shot(motion: Motion, wind: Wind) -> object:
        how = Circumstances(motion=motion, wind=wind)
        refused = how.beyond_bow_table(motion) and rulings.beyond_bow_table == "refused"
        return "—" if refused else climb_ladder(Category.EASY, how.shooting_steps(motion), rules).total

    def rating(names: Iterable[str]) -> int:
        return Suit.of([Item(name=book.armor_index.find(name).id) for name in names], Size.MEDIUM, rules).rating

    shots = ([wind.label, *(shot(motion, wind) for motion in Motion)] for wind in Wind)
    tiers = ((t.name, t.rank, t.health_pool, t.damage, rating(t.armor)) for t in book.tiers.values())
    layout = [
        [_section("The chance of a total", "derived D2", needs[0], needs[1:])],
        [_section("The chance by bonus", "book D4 to D6", ["Bonus", *ladder], by_bonus)],
        [_section("Situations", "book S, or a pack", ["", *ladder], situations)],
        [
            _section("Shooting", "book F5; its gaps are a ruling", ["Wind", *(m.label for m in Motion)], shots),
            _section("Instant foes", "book* C7, and rulings", ["Tier", "Skills", "Pool", "Damage", "Armor"], tiers),
        ],
    ]
    changed = rulings.written()
    notes = [
        f"{each.label} ({each.rule}). {each.meaning} Here: {each.value(rulings)}."
        for name, each in WORDINGS.items()
        if name in changed or name == "margin_per_damage"
    ]
    about = " · ".join(filter(None, (table_name, *book.packs, "3d8; a 1 or an 8 earns an extra die; 2, 2, 2 fumbles")))
    return _make_pdf("reference.typ", paper, {"about": about, "layout": layout, "rulings": notes})
