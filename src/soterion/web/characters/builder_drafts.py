"""Saving a half-made character's form, which may be open in several tabs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from django.http import QueryDict

from soterion.rules.characters.creation import attribute_dice, rolled_otherwise
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.validation import Breach, beyond

Fields = Mapping[str, str]
_LABELS = {"first": "The skill at rank 4", "second": "The skill at rank 2", "height_ft": "Height", "learn": "Languages"}
_NOT_CHOICES = ("id", "roll", "finish", "allow", "discard", "kind", "force", "csrfmiddlewaretoken")


def read_choices(form: QueryDict) -> dict[str, str]:
    """Return the form's fields, without blanks, buttons and `shown.*` fields."""
    filled = {name: form[name] for name in form if name not in _NOT_CHOICES and not name.startswith("shown.")}
    return {name: str(value).replace("\r\n", "\n") for name, value in filled.items() if value}


def merge(shown: Fields, typed: Fields, saved: Fields) -> dict[str, str]:
    """Merge a tab's edits (from `shown` to `typed`) into `saved`. Where both changed a field, `saved` wins."""
    fields = {key: typed.get(key) if saved.get(key) == shown.get(key) else saved.get(key) for key in {**typed, **saved}}
    return {name: value for name, value in fields.items() if value}


def describe_lost_edits(shown: Fields, typed: Fields, kept: Fields, book: Book) -> Iterator[str]:
    """Yield a sentence for each edit that was not kept, quoting it so that it can be typed again."""
    for name in {**typed, **shown}:
        if typed.get(name) not in (shown.get(name), kept.get(name)):
            here = f"typed “{typed[name]}”" if name in typed else "cleared it"
            yield f"{_make_label(name, book)} was changed in another tab, and that is kept. Here you had {here}."


def find_outdated_scores(saved: Fields, kept: Fields, rules: Ruleset) -> dict[str, str]:
    """Find the scores that a change of race makes invalid. Return a message for each, by its field."""
    old, new = saved.get("race"), kept.get("race")
    return {
        name: f"{each.label} {kept[name]} was for {attribute_dice(old, each, rules)}, and is cleared: "
        f"this race rolls {attribute_dice(new, each, rules)}."
        for each in rolled_otherwise(old, new, rules)
        if (name := f"scores.{each}") in kept and kept[name] == saved.get(name)
    }


def list_allowances(found: Iterable[Breach]) -> list[str]:
    return [f"{each.by} {each.limit}" for each in found]


def list_not_allowed(found: Iterable[Breach], lines: Collection[str]) -> list[str]:
    """List the breaches that the Narrator has not allowed. In older drafts, `lines` holds a breach's own words."""
    read = filter(None, (re.fullmatch(r"([0-9]{1,9}) (.+)", line) for line in lines))
    return [text for text in beyond(found, [Breach("", each[2], int(each[1])) for each in read]) if text not in lines]


def _make_label(name: str, book: Book) -> str:
    group, _, part = name.partition(".")
    if group == "ranks" and (skill := book.known_skill(part)):
        return skill.name
    return _LABELS.get(group) or (part or group).replace("_", " ").replace("-", " ").capitalize()
