"""A table in memory: the library's way in."""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from soterion.formats.files.scene import Scene, open_scene, read_scene, save_scene
from soterion.packs.loading import open_book
from soterion.play.actions.base import Action
from soterion.play.engine.choices import Choice, choices
from soterion.play.engine.in_memory import Playthrough
from soterion.play.engine.next import Next
from soterion.play.engine.odds import Odds
from soterion.play.state.clock import Clock
from soterion.play.state.table import Table
from soterion.play.views.log import Entry
from soterion.play.views.table import Figure, view
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book

if TYPE_CHECKING:
    from soterion.forecast.advice import Advice
    from soterion.forecast.balance import Balance
    from soterion.forecast.results import Forecast

Fields = Mapping[str, Any]
File = str | PathLike[str]


class Game:
    """Characters, rulings and all that has happened to them. Characters and rulings are given as in a scene file."""

    def __init__(
        self,
        characters: Iterable[Fields],
        *,
        rulings: Fields | None = None,
        packs: Iterable[File] = (),
        seed: int | None = None,
    ) -> None:
        book = open_book(map(Path, packs))
        self._begin(read_scene({"characters": list(characters), "rulings": rulings or {}}, book), book, seed)

    @classmethod
    def open(cls, scene: File, *, packs: Iterable[File] = (), seed: int | None = None) -> "Game":
        """The table of a scene file, before the file's actions. Those are in `script`."""
        book = open_book(map(Path, packs))
        game = cls.__new__(cls)
        game._begin(open_scene(Path(scene), book), book, seed)
        return game

    def _begin(self, scene: Scene, book: Book, seed: int | None) -> None:
        self.name = scene.name
        self.script: tuple[Action, ...] = scene.actions
        self._book, self._packs, self._played = book, scene.packs, Playthrough(scene.table, book, seed)

    @property
    def _table(self) -> Table:
        return self._played.table

    def play(self, action: Action | Fields) -> Entry:
        """Take an action. One that raises `Refusal` or `BadInput` has changed nothing."""
        return self._played.play(action)

    def odds(self, action: Action | Fields) -> Odds | None:
        """The terms and exact chance of an action's first check, without rolling. None if it has no check."""
        return self._played.odds(action)

    @property
    def characters(self) -> dict[str, Figure]:
        return {name: each.without_ids() for name, each in view(self._table, self._book).characters.items()}

    @property
    def next(self) -> Next | None:
        """In a fight, the `round`, and the `actor` and `slot` that it waits for."""
        awaited = self._table.awaited(narrator=True)
        return Next(awaited) if awaited else None

    @property
    def clock(self) -> Clock:
        """The `day`, `hour`, `minute` and `second` in the game."""
        return self._table.clock

    @property
    def common(self) -> Common:
        """The party's common `purse`, `weapons` and `gear`."""
        return self._table.common.without_ids()

    @property
    def missing(self) -> dict[str, list[str]]:
        """By character, what its sheet names that no pack at hand provides. That is kept, and counts for nothing."""
        return self._played.missing

    def choices(self, actor: str | None = None) -> list[Choice]:
        """What a character may do now, with the odds. By default, the one whose slot it is."""
        name = actor or (self.next.actor if self.next else None)
        return choices(self._table, self._book, view(self._table, self._book).figure(name).id) if name else []

    def forecast(
        self,
        fights: int = 100_000,
        *,
        seed: int | None = None,
        tactics: str | Mapping[str, str] = "first-standing",
        surprised: Collection[str] = (),
        at_risk: Collection[str] = (),
    ) -> "Forecast":
        """Simulate the fight that is on, or one among all but the hidden. `tactics` is one for all, or by side."""
        from soterion.forecast.simulation import Simulation

        return Simulation(self._table, self._book, tactics=tactics, surprised=surprised, at_risk=at_risk).run(
            fights, seed
        )

    def advise(self, *, fights: int | None = None, seed: int | None = None) -> "Advice":
        """What the fighter whose slot it is could do, best first, by its side's chance to win from there.

        Each choice is played `fights` times, on the same dice; by default until its chance is known within a point.
        """
        from soterion.forecast.advice import advise

        return advise(self._table, self._book, seed=seed, fights=fights)

    def balance(
        self,
        foe: str,
        chance: float = 0.9,
        *,
        seed: int | None = None,
        tactics: str | Mapping[str, str] = "first-standing",
    ) -> "Balance":
        """The most foes of a tier or creature against whom the party still wins with this chance."""
        from soterion.forecast.balance import balance

        return balance(self._table, self._book, foe, chance, seed=seed, tactics=tactics)

    def save(self, scene: File) -> None:
        """Write the whole state as a scene file: JSON if its name ends in .json, else TOML.

        It raises `BadInput` and writes nothing if the file is there and is anything but a scene with no actions, or if
        the state is too large to be opened again.
        """
        save_scene(Path(scene), Scene(self.name, self._table, (), self._packs), self._book)
