"""Correcting an earlier action: the table is rewound, and every action since is played again with its recorded dice.

The correction's entry holds the requests that changed and where it started, so a later one can rewind past it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from soterion.dice.sources import Dice, DiceWanted
from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal
from soterion.play.actions import find_action_class, read_action
from soterion.play.actions.base import DECLARED, Action
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.draft.dice import EarlierDice
from soterion.play.engine.apply import Books, act, make_awaiting_events
from soterion.play.engine.corrections.history import Stretch, collect_stretch, find_entry
from soterion.play.engine.corrections.log_rewrite import retell
from soterion.play.state.events import Acted, Amended, Event, PartChanged
from soterion.play.state.replay import apply_changes, diff_tables
from soterion.play.state.table import Table
from soterion.play.views.log import summarize_entry
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

Played = dict[int, tuple[Event, ...]]


@dataclass(frozen=True, slots=True)
class Misfit:
    """An action that a forced correction drops, or rolls more dice for."""

    number: int
    title: str
    why: str
    dropped: bool


@dataclass(frozen=True, slots=True)
class Amendment:
    events: tuple[Event, ...]
    after: Table
    misfits: tuple[Misfit, ...]


def _is_internal(script: Acted) -> bool:
    return script.do in DECLARED and DECLARED[script.do].internal


def _find_correctable(table: Table, wanted: int | str) -> tuple[int, Acted, Stretch]:
    number = find_entry(table, wanted)
    stretch = collect_stretch(table, number)
    if not (script := stretch.scripts.get(number)):
        raise Refusal(f"Entry {number} is struck out; undo that correction, or take the action anew")
    if _is_internal(script):
        raise Refusal("A change of packs or of a portrait can only be undone")
    return number, script, stretch


def rewind_to(table: Table, wanted: int, books: Books, dice: Dice) -> tuple[int, Acted, Table]:
    """Return an action's number, its current request and dice, and the table just before it."""
    number, script, stretch = _find_correctable(table, wanted)
    stretch.scripts = {key: each for key, each in stretch.scripts.items() if key < number}
    return number, script, Replay(stretch, books, dice, force=True).run().table


def plan_amendment(table: Table, amend: Amend, books: Books, dice: Dice) -> Amendment:
    """Work out a correction: its events, the table after it, and the later actions that no longer fit."""
    number, old, stretch = _find_correctable(table, amend.of)
    new = None if amend.drop else located(lambda: _with_fields(old, amend.set), "set")
    before = Replay(stretch, books, dice, force=True).run().played if stretch.corrections else stretch.entries
    now = Replay(stretch, books, dice, amend.force, number, {number: new}).run()
    if now.table == table and now.played == before:
        raise Refusal("That would change nothing")
    told, narrator, players = retell(number, before, now.played, stretch.corrections)
    amended = Amended(number, next(iter(stretch.entries)), tuple(now.instead.items()), narrator, players)
    request = amend.model_dump(mode="json", exclude_unset=True, exclude={"do"}) | {"of": number}
    acted = Acted(amend.do, forced=bool(now.misfits), request=request)
    events = (acted, amended, *told, *diff_tables(table, now.table), *make_awaiting_events(now.table))
    return Amendment(events, now.table, tuple(now.misfits))


def _with_fields(old: Acted, typed: Mapping[str, Any]) -> Acted:
    """Apply typed fields to a request. A new `do` keeps the fields both kinds have; new `dice` replace all the old."""
    kind = find_action_class({"do": old.do} | dict(typed))
    if kind in (Undo, Redo, Amend):
        raise BadInput("do: cannot be a correction")
    do, kept = kind.word, old.request or {}
    given = kind.tidy({key: value for key, value in typed.items() if do == old.do or value is not None})
    shared = (kept.keys() & kind.model_fields.keys()) - typed.keys()
    kept = kind.tidy(kept) if do == old.do else {key: value for key, value in kept.items() if key in shared}
    request = {key: value for key, value in (kept | given).items() if value is not None and key != "do"}
    return replace(old, do=do, request=request, dice=() if given.get("dice") is not None else old.dice)


@dataclass
class Replay:
    """Plays a stretch of the log again, with the requests in `instead` replacing the recorded ones."""

    stretch: Stretch
    books: Books
    dice: Dice
    force: bool
    corrected: int | None = None
    instead: dict[int, Acted | None] = field(default_factory=dict)
    played: Played = field(default_factory=dict)
    misfits: list[Misfit] = field(default_factory=list)
    table: Table = field(init=False)

    def run(self) -> "Replay":
        self.table = self.stretch.start
        for number, script in (self.stretch.scripts | self.instead).items():
            if not script:
                continue
            try:
                self.played[number] = (
                    self._play_corrected(script) if number == self.corrected else self._play_again(number, script)
                )
            except (Refusal, BadInput, Forbidden) as refusal:
                if number == self.corrected or isinstance(refusal, _NoLongerFits):
                    raise
                self._record_misfit(number, str(refusal), dropped=True)
                self.instead[number] = None
            else:
                self.table = apply_changes(self.table, self.played[number])
                self._remember_packs(number)
        return self

    def _record_misfit(self, number: int, why: str, *, dropped: bool) -> None:
        title = summarize_entry(self.stretch.entries[number]) or ""
        if not self.force:
            raise _NoLongerFits(f"Entry {number} ({title}) would no longer fit: {why}")
        self.misfits.append(Misfit(number, title, why, dropped))

    def _play_corrected(self, script: Acted) -> tuple[Event, ...]:
        """Play the corrected action. If its player may not do that, play it as the Narrator."""
        assert self.corrected
        book = self.books(self.table.packs)
        action = read_action({"do": script.do, **(script.request or {})}, book, "set")
        try:
            events = self._play_with_new_or_old_dice(script, action, book)
        except Forbidden:
            script = replace(script, seat=None)
            events = self._play_with_new_or_old_dice(script, action, book)
        acted = events[0]
        assert isinstance(acted, Acted)
        # Dice that it no longer needs are kept for the next correction.
        self.instead[self.corrected] = replace(acted, dice=max(acted.dice, script.dice, key=len))
        return events

    def _play_with_new_or_old_dice(self, script: Acted, action: Action, book: Book) -> tuple[Event, ...]:
        assert self.corrected
        if action.dice is not None and not script.dice:
            return self._bind(script, action, book)(None)
        return self._play_with_old_dice(self.corrected, script, action, book)

    def _play_again(self, number: int, script: Acted) -> tuple[Event, ...]:
        book, fields = self.books(self.table.packs), script.request or {}
        # Lenient, because it may have come from a file that named a missing pack.
        action = (
            DECLARED[script.do](**fields)
            if _is_internal(script)
            else read_action({"do": script.do, **fields}, book.but(lenient=True))
        )
        return self._play_with_old_dice(number, script, action, book)

    def _bind(self, script: Acted, action: Action, book: Book) -> partial[tuple[Event, ...]]:
        """Return `act` with this entry's settings. It still needs the seat."""
        return partial(
            act, self.table, action, book, self.dice, salt=script.salt, careful=script.careful, scripted=script.scripted
        )

    def _play_with_old_dice(self, number: int, script: Acted, action: Action, book: Book) -> tuple[Event, ...]:
        play = partial(self._bind(script, action, book), script.seat, books=self.books)
        for by_roller in (True, False):
            try:
                return play(earlier=EarlierDice(script, by_roller=by_roller))
            except DiceWanted as wanted:
                why = str(wanted)
        events = play(earlier=EarlierDice(script, by_roller=True, then=self.dice))
        self._record_misfit(number, why, dropped=False)
        self.instead[number] = events[0] if isinstance(events[0], Acted) else script
        return events

    def _remember_packs(self, number: int) -> None:
        """Carry over the packs that an imported file named, which the entry holds outside its request."""
        for each in self.stretch.entries[number]:
            if isinstance(each, PartChanged) and each.kind == "packs":
                self.table = replace(self.table, packs=self.table.packs.remember_gone(each.after.gone))


class _NoLongerFits(RuleRefusal):
    """Refuses the correction itself, and not just the action that is being played again."""
