"""Parts of a page that seldom change, drawn once.

A fragment sees only the values that it is cached by, so one viewer can never be handed another's.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string

from soterion.formats.summary import summary
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Ruleset
from soterion.web.addresses import TableUrls


@lru_cache(maxsize=4096)
def fragment(template: str, **context: Hashable) -> str:
    return render_to_string(template, context)


@lru_cache(maxsize=512)
def own_sheet(who: Character, rules: Ruleset, urls: TableUrls) -> dict[str, str]:
    context = {"sheet": summary(who, rules), "player": who.name, "urls": urls, "rollable": True}
    return {part: render_to_string(f"table/{part}.html", context) for part in ("quick_rolls", "own_sheet")}
