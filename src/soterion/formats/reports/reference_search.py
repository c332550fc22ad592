"""Searching the reference."""

from itertools import chain

from soterion.errors import BadInput
from soterion.formats.reports.reference import KINDS, TOPIC, Record, records
from soterion.names import Index, fold
from soterion.rules.schema.book import Book

_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ous")
_PLURALS = [*((f"{kind}s", kind) for kind in KINDS), ("classes", "class"), ("abilities", "ability")]


def search(book: Book, words: str = "", kind: str | None = None, *, broad: bool = False) -> list[Record]:
    """Return the records with exactly this name, or else with it in their name, or else with it in their facts.

    A `broad` search returns all three, in that order. Matching topics come after the exact names.
    """
    wanted = Index("kind", {k: k for k in KINDS}, _PLURALS).find(kind) if kind else None
    among = [record for record in records(book) if wanted in (None, record.kind)]
    key = _key(words)
    if not key:
        return among
    skill, armor = book.known_skill(words), book.armor_index.get(words)
    known = {("skill", skill.id)} if skill else set()
    known |= {(each, armor.id) for each in ("armor", "armor piece")} if armor else set()
    named = [(each, [_key(name) for name in (each.id, each.name, *each.aliases)]) for each in among]
    exact = [each for each, names in named if each.kind != TOPIC and (key in names or (each.kind, each.id) in known)]
    partly = [each for each, names in named if key == fold(each.rule) or any(key in name for name in names)]
    in_facts = [each for each in among if any(key in _key(fact.label + fact.value) for fact in each.facts)]
    topics = _match_topics(among, [key])
    if not (exact or topics or partly or in_facts):
        topics = _match_topics(among, [_key(word) for word in words.split()])
    rules = {rule for topic in topics for rule in topic.related}
    rulings = [each for each in among if each.kind == "ruling" and each.rule in rules]
    if broad:
        found = [exact, topics, rulings, partly, in_facts]
    else:
        entries = [each for each in partly if each.kind != TOPIC]
        found = [exact, topics] if exact else [topics, rulings, partly, [] if entries or topics else in_facts]
    if not any(found):
        names = [name for each in among for name in (each.id, *each.aliases)]
        raise BadInput(f"nothing is named {words[:80]!r}{Index.of('name', names).hint(words)}")
    return list(dict.fromkeys(chain(*found)))


def _key(words: str) -> str:
    return fold(words).replace("armour", "armor").replace("defence", "defense")


def _match_topics(among: list[Record], keys: list[str]) -> list[Record]:
    """Return the topics that have one of these words, ignoring common endings."""
    stems = {key.removesuffix(ending) + lost for key in keys for ending in _ENDINGS for lost in ("", "e")}
    topics = (each for each in among if each.kind == TOPIC)
    return [each for each in topics if stems & {*map(_key, (each.id, each.name, *each.aliases, *each.related))}]
