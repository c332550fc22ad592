"""Changing a sheet's file only where the character changed, so that its comments, order and spelling stay."""

import json
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from soterion.documents import FORMAT, decode_text, format_document, is_json, parse_document, read_file, replace_file
from soterion.formats.files.sheet import Sheet, read_sheet
from soterion.names import fold
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book
from soterion.rules.schema.lookups import ATTRIBUTES

Fields = dict[str, Any]
_PASSES = 3


def update_sheet(path: Path, sheet: Sheet, book: Book) -> None:
    typed = decode_text(read_file(path))
    old = typed.replace("\r\n", "\n")
    new = _restore_comments(old, _edit_text(old, sheet, book))
    replace_file(path, (new.replace("\n", "\r\n") if "\r\n" in typed else new).encode())


def _edit_text(text: str, sheet: Sheet, book: Book) -> str:
    """Edit the text until it reads as the sheet. One edit can change another line's meaning, so it takes passes."""
    wanted, as_json = sheet.fields(book), is_json(text)
    emptied = {"purse": "0 drachma", "gear": [], "armor": [], "weapons": []}
    for _ in range(_PASSES):
        read = read_sheet(parse_document(text.encode()), book)
        now = read.who.written() | ({"packs": list(read.packs)} if read.packs else {})
        if now == wanted:
            return text
        document = json.loads(text) if as_json else tomlkit.parse(text)
        if "format" in document:
            document["format"] = FORMAT
        _Editor(book, as_json=as_json).table(document, emptied | now, emptied | wanted)
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n" if as_json else tomlkit.dumps(document)
    return format_document(wanted, as_json=as_json)


def _restore_comments(old: str, new: str) -> str:
    """Restore the comments that tomlkit removed along with the table above them."""
    lines, below = new.split("\n"), None
    for line in reversed(old.split("\n")):
        if line.lstrip().startswith("#") and line.strip() not in new:
            lines.insert(len(lines) - 1 if below is None else lines.index(below), line)
        if line.lstrip().startswith(("#", "[")) and line in lines:
            below = line
    return "\n".join(lines)


class _Editor:
    """Edits a parsed file (`typed`) so that it reads as `new` instead of `old`."""

    def __init__(self, book: Book, *, as_json: bool) -> None:
        self._book, self._as_json = book, as_json

    def table(self, typed: Any, old: Fields, new: Fields) -> None:
        for field in [field for field in new | old if old.get(field) != new.get(field)]:
            key = next((key for key in typed if fold(field) in self._meanings(key)), field)
            if field not in new:
                typed.pop(key, None)
            elif not self._edit_in_place(typed.get(key), old.get(field), new[field]):
                typed[key] = self._value(new[field])

    def _edit_in_place(self, typed: Any, old: Any, new: Any) -> bool:
        """Edit a table or list in place, and return whether that was possible."""
        if isinstance(typed, dict) and isinstance(new, dict):
            self.table(typed, old if isinstance(old, dict) else {}, new)
        elif isinstance(typed, list) and isinstance(new, list) and len(typed) == len(old or ()):
            self._edit_list(typed, old or [], new)
        else:
            return False
        return True

    def _edit_list(self, typed: Any, old: list[Any], new: list[Any]) -> None:
        def entry(value: Any) -> Any:
            return _as_table(value) if isinstance(typed, AoT) else self._value(value)

        had, has = ([str(_as_table(each).get("name")) for each in side] for side in (old, new))
        for change, start, end, first, last in reversed(SequenceMatcher(None, had, has, autojunk=False).get_opcodes()):
            if change == "equal":
                for place, value in enumerate(new[first:last], start):
                    was = old[place]
                    if value != was and not self._edit_in_place(typed[place], _as_table(was), _as_table(value)):
                        typed[place] = entry(value)
                continue
            for place, value in enumerate(new[first:last], end):
                typed.insert(place, entry(value))
            for place in reversed(range(start, end)):
                del typed[place]

    def _meanings(self, key: str) -> set[str]:
        skill = self._book.known_skill(key)
        names = (key, Character.other_spellings.get(fold(key)), ATTRIBUTES.get(key), skill.id if skill else None)
        return {fold(name) for name in names if name}

    def _value(self, value: Any) -> Any:
        """Convert a value to inline TOML, so that it fits wherever the old value was."""
        if self._as_json or not isinstance(value, dict | list):
            return value
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update({key: self._value(each) for key, each in value.items()})
            return table
        array = tomlkit.array()
        array.extend(map(self._value, value))
        return array.multiline(any(isinstance(each, dict) for each in value))


def _as_table(entry: Any) -> Fields:
    return entry if isinstance(entry, dict) else {"name": entry}
