"""`Game`, the library's entry point.

In the examples, `game` is the game that the class's own example makes: Maren against a guard. `folder` is a
temporary folder.
"""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from soterion.formats.files.scene import Scene, open_scene, read_scene, save_scene
from soterion.packs.loading import open_book
from soterion.play.actions.base import Action
from soterion.play.engine.choices import Choice, choices
from soterion.play.engine.in_memory import Next, Playthrough
from soterion.play.engine.odds import Odds
from soterion.play.state.clock import Clock
from soterion.play.state.table import Table
from soterion.play.views.figures import Figure
from soterion.play.views.log import Entry
from soterion.play.views.people import Person, list_people
from soterion.play.views.table import view
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book

if TYPE_CHECKING:
    from soterion.forecast.advice import Advice
    from soterion.forecast.balance import Balance
    from soterion.forecast.results import Forecast

Fields = Mapping[str, Any]
File = str | PathLike[str]


class Game:
    """A table in memory: its characters, its rulings, and all that has happened to them.

    Args:
        characters: Each character's fields, as in a scenario file.
        rulings: Changes to the default rulings, such as `{"margin_per_damage": 1}`.
        packs: Homebrew pack files. Later ones override earlier ones.
        seed: The same seed gives the same dice. With none, the dice are random.

    Attributes:
        name: The name in the scenario file, if the game was opened from one.
        script: The scenario file's actions, which have not been played.

    Raises:
        BadInput: A character, a ruling or a pack cannot be read.

    >>> maren = {"name": "Maren", "skills": {"axes": 8}, "weapons": ["battle axe"]}
    >>> game = Game([maren, {"name": "Guard", "side": "watch", "tier": "average"}], seed=1)
    >>> list(game.characters)
    ['Maren', 'Guard']
    """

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
        """Return the game that a scenario file describes. The file's actions are not played: they are in `script`.

        Args:
            scene: The path of a scenario file, in TOML or JSON.
            packs: Homebrew pack files. Later ones override earlier ones.
            seed: The same seed gives the same dice.

        >>> game = Game.open("examples/mid-fight.toml", seed=1)
        >>> results = [game.play(action) for action in game.script]
        >>> game.next.actor
        'Isaura'
        """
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
        """Take an action as the Narrator, and return its result.

        Args:
            action: A dict of fields as in a scenario file, or an instance of a class from `soterion.actions`.

        Raises:
            BadInput: The action cannot be read. Nothing has changed.
            Refusal: The action cannot happen now. Nothing has changed.

        >>> result = game.play({"do": "attack", "actor": "Maren", "target": "Guard", "dice": [4, 4, 4]})
        >>> result.rolls[0].success, result.facts["damage"]
        (True, 13)
        """
        return self._played.play(action)

    def odds(self, action: Action | Fields) -> Odds | None:
        """Return the terms and exact chance of an action's first check, or None if it has none. Nothing is rolled.

        Args:
            action: An action, as for `play`. It is refused for the same reasons.

        >>> game.odds({"do": "attack", "actor": "Maren", "target": "Guard"}).needed
        4
        """
        return self._played.odds(action)

    @property
    def characters(self) -> dict[str, Figure]:
        """Every character, by name.

        >>> guard = game.characters["Guard"]
        >>> guard.side, guard.looks
        ('watch', 'unhurt')
        """
        return view(self._table, self._book).characters

    @property
    def people(self) -> list[Person]:
        """The bystanders, and all others with a description or an attitude, of every scene, in order of name.

        >>> oda = {"name": "Oda", "bystander": True, "attitude": "fearful"}
        >>> joined = game.play({"do": "join", "characters": [oda]})
        >>> [(each.name, each.attitude.value) for each in game.people]
        [('Oda', 'fearful')]
        """
        return list_people(self._table, narrator=True)

    @property
    def next(self) -> Next | None:
        """The slot that the fight is waiting for, or None if no fight is on.

        >>> result = game.play({"do": "start-fight", "dice": [7, 2]})
        >>> game.next
        Next(round=1, actor='Maren', slot='action')
        """
        awaited = self._table.awaited(narrator=True)
        return Next(**awaited) if awaited else None

    @property
    def clock(self) -> Clock:
        """The `day`, `hour`, `minute` and `second` in the game.

        >>> game.clock.day, game.clock.hour
        (1, 8)
        """
        return self._table.clock

    @property
    def common(self) -> Common:
        """The party's common `purse`, `weapons` and `gear`.

        >>> game.common.purse.copper
        0
        """
        return self._table.common

    @property
    def missing(self) -> dict[str, list[str]]:
        """By character, the names on its sheet that no loaded pack defines. They are kept, but have no effect.

        >>> game.missing
        {}
        """
        return self._played.missing

    def choices(self, actor: str | None = None) -> list[Choice]:
        """Return what a character may do now, each with its odds and an `action` to play.

        Args:
            actor: A character's name or id. The default is the one whose slot it is; outside a fight there is none.

        >>> first = game.choices("Maren")[0]
        >>> first.label, first.odds.needed
        ('Attack', 4)
        """
        name = actor or (self.next.actor if self.next else None)
        return choices(self._table, self._book, view(self._table, self._book).figure(name).id) if name else []

    def forecast(
        self,
        fights: int = 100_000,
        *,
        seed: int | None = None,
        tactics: str | Mapping[str, str] = "best",
        surprised: Collection[str] = (),
        at_risk: Collection[str] = (),
    ) -> "Forecast":
        """Play a fight many times, and return each side's chances. The game itself does not change.

        It is the fight that is on, or else a new one among all who are not hidden.

        Args:
            fights: How many times to play it. More fights give narrower confidence intervals.
            seed: The same seed gives the same figures.
            tactics: "best", "first-standing", "weakest-first" or "random": one for everybody, or a dict by side.
            surprised: The characters or sides that start surprised.
            at_risk: The characters or sides that roll a check against surprise.

        >>> forecast = game.forecast(200, seed=1)
        >>> forecast.fights, sorted(forecast.wins)
        (200, ['party', 'watch'])
        """
        from soterion.forecast.simulation import Simulation

        simulation = Simulation(self._table, self._book, tactics=tactics, surprised=surprised, at_risk=at_risk)
        return simulation.run(fights, seed)

    def advise(self, *, fights: int | None = None, seed: int | None = None) -> "Advice":
        """Rank the choices of the fighter whose slot it is, by its side's chance to win after each.

        Args:
            fights: How many fights to play for each choice. The default is enough to know each chance within a point.
            seed: The same seed gives the same figures. Every choice is played on the same dice.

        >>> result = game.play({"do": "start-fight", "dice": [7, 2]})
        >>> advice = game.advise(fights=20, seed=1)
        >>> advice.actor, advice.choices[0].rank
        ('Maren', 1)
        """
        from soterion.forecast.advice import advise

        return advise(self._table, self._book, seed=seed, fights=fights)

    def balance(
        self,
        foe: str,
        chance: float = 0.9,
        *,
        seed: int | None = None,
        tactics: str | Mapping[str, str] = "best",
    ) -> "Balance":
        """Find the most foes of one kind that the party can take. Foes who are already at the table take no part.

        Args:
            foe: A tier, such as "average", or a creature from a pack.
            chance: The chance to win that the party must keep, between 0 and 1.
            seed: The same seed gives the same figures.
            tactics: As for `forecast`. The new foes' side is called "foes".

        >>> game.balance("heroic", 0.9, seed=1).count
        0
        """
        from soterion.forecast.balance import balance

        return balance(self._table, self._book, foe, chance, seed=seed, tactics=tactics)

    def save(self, scene: File) -> None:
        """Write the whole state as a scenario file, which `Game.open` reads back.

        Args:
            scene: The path to write. The file is JSON if its name ends in .json, and otherwise TOML.

        Raises:
            BadInput: The file exists and is not a scenario without actions, or the state is too large to be opened
                again. Nothing is written.

        >>> game.save(folder / "tonight.toml")
        >>> list(Game.open(folder / "tonight.toml").characters)
        ['Maren', 'Guard']
        """
        save_scene(Path(scene), Scene(self.name, self._table, (), self._packs), self._book)
