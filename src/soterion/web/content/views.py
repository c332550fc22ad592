"""The Content tab: listing, typing, copying and deleting the entries of the table's own pack."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.names import listed
from soterion.packs import editing
from soterion.packs.ability_templates import patterns
from soterion.packs.loading import Pack
from soterion.play.views.known_content import filter_book_for_players
from soterion.play.views.log import summarize_entry
from soterion.rules.abilities import wording
from soterion.rules.characters.pools import misspelt, pools_in
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.random_tables import RandomTable
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.content.forms import make_form
from soterion.web.content.labels import KINDS, OFFERED_AT_FIRST, SUGGESTED_FROM, list_offers
from soterion.web.content.odds import describe_odds
from soterion.web.content.own_pack import OwnPack
from soterion.web.content.random_tables import list_chances
from soterion.web.errors import error_response, reword_error
from soterion.web.live.screens import Screen, live, make_stamp
from soterion.web.replies import go_to, report_played
from soterion.web.storage import tables
from soterion.web.storage.log_rows import find_undoable, read_events_or_notice

_ROOT = "entry"


def _stamp_entry(entry: Entry | None) -> str:
    return make_stamp(entry and entry.stored())


def _read_section(given: Mapping[str, Any]) -> str:
    if (section := given.get("kind", "abilities")) not in KINDS:
        raise Http404
    return str(section)


@contextmanager
def name_entries_in_errors(pack: Pack, names: Mapping[str, str]) -> Iterator[None]:
    """Reword a pack's errors to start with the entry's name, and not with its place in the file."""

    def plain(line: str) -> str:
        line = line.removeprefix(f"{pack.source}: ")
        place = re.match(r"(\w+\.[^.:]+)[.:] ?", line)
        return f"{names[place[1]]}: {line[place.end() :]}" if place and place[1] in names else line

    try:
        yield
    except BadInput as fault:
        raise BadInput("\n".join(map(plain, str(fault).splitlines()))) from None


def _list_places(book: Book) -> dict[str, str]:
    return {f"{kind}.{key}": each.name for kind in KINDS for key, each in editing.entries(book, kind).items()}


@dataclass
class _Form:
    """An entry's form as it was sent."""

    own: OwnPack
    sent: Mapping[str, Any]

    @property
    def section(self) -> str:
        return _read_section(self.sent)

    @property
    def old(self) -> Entry | None:
        return editing.entries(self.own.loaded.book, self.section).get(self.sent.get("key", ""))

    @property
    def stale(self) -> bool:
        return self.sent.get("shown.version") != _stamp_entry(self.old)

    def try_saving(self, **instead: str) -> tuple[Pack, Book, Entry]:
        """Return the pack, the book and the entry that saving would give."""
        form, book, section, old = make_form(self.section), self.own.loaded.book, self.section, self.old
        draft = form.read(self.sent, _ROOT) | instead
        try:
            fields = form.value(draft)
        except BadInput as fault:
            raise fault.at(draft["name"][: limits.NAME_LENGTH]) if draft["name"].strip() else fault from None
        if start := old or editing.entries(book, section).get(self.sent.get("copy", "")):
            # A form cannot show every field, nor tell an empty list from none.
            was = editing.dump_entry(start, book)
            fields |= {k: v for k, v in was.items() if k not in fields and (k not in form.members or v == [])}
        fields["offered"] = fields.get("offered", False)
        key = old.id if old else editing.make_entry_id(book, section, fields["name"])
        with name_entries_in_errors(self.own.pack, _list_places(book) | {f"{section}.{key}": fields["name"]}):
            pack = editing.put_entry(self.own.pack, section, fields, book, old)
            after = self.own.book_with(pack)
        made = editing.entries(after, section)[key]
        if made.pack != pack.name:
            raise Refusal(f"{made.pack} changes {made.name}, and lies over this table's own content. Make a copy.")
        had = pools_in(old, book) if old else set()
        if faults := misspelt(pools_in(made, after) - had, after, self.own.loaded.table.characters, but=made):
            raise BadInput("\n".join(faults)).at(made.name)
        return pack, after, made


def _draw_screen(visit: Visit) -> Screen:
    return Screen(stamp=make_stamp(visit.loaded.table.packs.stored(), visit.loaded.campaign.played))


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    section, book, own = _read_section(visit.request.GET), visit.loaded.book, OwnPack(visit.loaded)
    found = sorted(editing.entries(book, section).values(), key=lambda each: (each.pack != own.pack.name, each.name))
    known = editing.entries(filter_book_for_players(visit.loaded.table, book), section)
    has_own = any(each.pack == own.pack.name for each in found)
    beneath = editing.entries(own.build_book_beneath(), section) if has_own else {}
    rows = [
        {
            "entry": each,
            "says": wording.sentence(each, book) if isinstance(each, Ability) else each.note,
            "own": (mine := each.pack == own.pack.name),
            "changed": mine and each.id in beneath,
            "version": _stamp_entry(each),
            "secret": each.id not in known and section != "tables",  # no table is ever known
        }
        for each in found
    ]
    last = find_undoable(visit.loaded.campaign)
    return visit.render(
        "content/templates/page.html",
        page="content",
        screen=screen,
        kinds=KINDS,
        kind=section,
        noun=KINDS[section],
        rows=rows,
        patterns=patterns(book) if section == "abilities" else (),
        pack=visit.loaded.table.packs.named(own.pack.name),
        saved=editing.entries(book, section).get(visit.request.GET.get("saved", "")),
        undo=last and (summarize_entry(read_events_or_notice(last)) or "the last action"),
        number=last and last.number,
    )


@at_table
def edit_entry(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return _save(visit)
    given, book = visit.request.GET, visit.loaded.book
    section, offered = _read_section(given), list_offers(book)
    old, copied = (editing.entries(book, section).get(given.get(how, "")) for how in ("key", "copy"))
    if not (old or copied) and (given.get("key") or given.get("copy")):
        raise Http404
    start = patterns(book).get(given.get("pattern", ""), {}) if section == "abilities" else {}
    start |= {"offered": section in OFFERED_AT_FIRST}
    if old:
        start = editing.dump_entry(old, book) | {"offered": old.is_offered}
    elif copied:
        name = f"{copied.name} copy"[: limits.NAME_LENGTH]
        start = editing.dump_entry(copied, book) | {"name": name, "aliases": [], "offered": start["offered"]}
    form = make_form(section)
    return visit.render(
        "content/templates/entry.html",
        page="content",
        kind=section,
        noun=KINDS[section],
        old=old,
        copied=copied,
        version=_stamp_entry(old),
        part=form.part(form.draft(start, offered), _ROOT, offered),
        suggestions={name: offered[name].values() for name in SUGGESTED_FROM.values()},
    )


def _save(visit: Visit) -> HttpResponse:
    form = _Form(OwnPack(visit.loaded), visit.request.POST)
    if form.stale and not form.sent.get("force"):
        since = "changed" if form.old else "deleted"
        message = f"This entry has been {since} since you opened it, so nothing was saved. Overrule to save yours."
        return error_response(visit.request, message, 409, forceable=True)
    pack, _, made = form.try_saving()
    form.own.save(visit.viewer, pack, f"Saved: {made.name}")
    return go_to(visit.request, visit.urls.to("content", kind=form.section, saved=made.id))


@post_at_table
def change_rows(visit: Visit) -> HttpResponse:
    """Draw the form again, with a row added, removed or moved."""
    sent = visit.request.POST
    form = make_form(_read_section(sent))
    part = form.part(form.read(sent, _ROOT), _ROOT, list_offers(visit.loaded.book))
    return visit.render("content/templates/record.html", part=part)


@post_at_table
def preview(visit: Visit) -> HttpResponse:
    """Show what a form would save, or its mistake. It changes nothing, so it takes no lock."""
    loaded, sent = tables.open_for(visit.viewer, lock=False), visit.request.POST
    shown: dict[str, Any] = {"sent": sent}
    try:
        nameless = {} if sent.get(f"{_ROOT}.name", "").strip() else {"name": "This entry"}
        _, book, made = _Form(OwnPack(loaded), sent).try_saving(**nameless)
        if isinstance(made, Ability):
            shown["sentence"] = wording.sentence(made, book)
            shown |= describe_odds(made, loaded.table.characters, Ruleset(book, loaded.table.rulings), sent)
        if isinstance(made, RandomTable):
            shown |= {"chances": list_chances(made, book), "sides": made.sides}
    except (BadInput, Refusal) as fault:
        shown["fault"] = reword_error(fault)
    return visit.render("content/templates/preview.html", **shown)


def _find_dependents(form: _Form, pack: Pack) -> list[str]:
    """Name the entries that would be invalid with this pack."""
    try:
        form.own.book_with(pack)
    except BadInput as fault:
        places = _list_places(form.own.loaded.book)
        found = [places[each] for each in re.findall(r"(?:^|: )(\w+\.[^.:]+)", str(fault), re.M) if each in places]
        if not found:
            raise
        return found
    return []


@post_at_table
def delete(visit: Visit) -> HttpResponse:
    form, rules = _Form(OwnPack(visit.loaded), visit.request.POST), visit.loaded.rules
    section, old = form.section, form.old
    if form.stale or not old:
        raise Refusal("This entry has changed since it was shown, so nothing was deleted. Look again.")
    pack = editing.remove_entry(form.own.pack, section, old, rules.book)
    gone = old.id not in editing.entries(form.own.build_book_beneath(), section)
    needed_by = _find_dependents(form, pack)
    cast = (*visit.loaded.table.characters, *editing.creatures(rules.book)) if gone else ()
    users = dict.fromkeys((*editing.list_bearers(section, old, cast, rules), *needed_by))
    if needed_by or (users and not form.sent.get("force")):
        advice = f"Take it out of {listed(dict.fromkeys(needed_by))} first." if needed_by else "Nothing was deleted."
        message = f"{old.name} is used by {listed(users)}. {advice}"
        return error_response(visit.request, message, 409, forceable=not needed_by)
    return report_played(form.own.save(visit.viewer, pack, f"Deleted: {old.name}"))
