"""The `simulate`, `advise`, `balance` and `compare` commands. Each starts where the scenario's actions end."""

import sys
from contextlib import closing, suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soterion.cli.options import AsJson, PackFiles, Seed, read_pairs
from soterion.cli.output import complain, draw_bar, say, say_json
from soterion.errors import Refusal

if TYPE_CHECKING:
    from soterion.forecast.advice import Advice
    from soterion.forecast.results import Estimate, Forecast
    from soterion.forecast.simulation import Simulation
    from soterion.formats.files.scene import Scene
    from soterion.play.state.table import Table
    from soterion.rules.schema.book import Book

SceneFile = Annotated[Path, typer.Argument(metavar="SCENARIO", help="A scenario file, in TOML or JSON.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(
        "--tactic",
        metavar="[SIDE=]TACTIC",
        help="best (the default), first-standing, weakest-first or random. Repeatable.",
        autocompletion=lambda: ["best", "first-standing", "weakest-first", "random"],
    ),
]
_INTERRUPTED = 130


def _read_tactics(typed: list[str] | None) -> dict[str, str]:
    return read_pairs("--tactic", [each if "=" in each else f"={each}" for each in typed or ()], "foes=random")


def _open(scene: Path, packs: list[Path] | None) -> "tuple[Scene, Book]":
    from soterion.formats.files.scene import open_scene
    from soterion.packs.loading import open_book

    book = open_book(packs or ())
    return open_scene(scene, book), book


def _play_actions(scene: "Scene", book: "Book", seed: int | None, file: Path) -> "Table":
    from soterion.play.engine.in_memory import Playthrough
    from soterion.rules.schema.fields import locating

    played = Playthrough(scene.table, book, seed)
    for number, action in enumerate(scene.actions, 1):
        try:
            with locating(f"{file}: actions[{number}]"):
                played.play(action)
        except Refusal as refusal:
            complain(f"Action {number} is refused, and left out: {refusal}")
    for name, lacks in played.missing.items():
        complain(f"{name}: left out, being unknown without its pack: {', '.join(lacks)}")
    return played.table


def simulate(
    scene: SceneFile,
    fights: Annotated[int, typer.Option(metavar="N", help="How many fights to play.")] = 100_000,
    tactics: Tactics = None,
    surprised: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="A character or side that starts surprised. Repeatable.")
    ] = None,
    at_risk: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="A character or side that rolls against surprise. Repeatable."),
    ] = None,
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Forecast a fight by playing it many times.

    If the scenario ends with a start-fight that has no dice, each fight rolls its own initiative. Ctrl-C stops early
    and gives the figures so far.
    """
    from soterion.forecast.simulation import Simulation
    from soterion.names import Index
    from soterion.play.actions.combat.turns import StartFight

    opened, book = _open(scene, packs)
    start = opened.actions[-1] if opened.actions else None
    opening = start if isinstance(start, StartFight) and start.dice is None else StartFight()
    before = opened.actions[:-1] if opening is start else opened.actions
    table = _play_actions(replace(opened, actions=before), book, seed, scene)
    if opening.participants and not table.fight:
        everyone = Index.of("participant", (who.name for who in table.characters))
        named = set(map(everyone.find, opening.participants))
        cast = (who.but(hidden=who.name not in named).having(away=False) for who in table.characters)
        table = replace(table, characters=tuple(cast))
    surprised, at_risk = [*opening.surprised, *(surprised or ())], [*opening.at_risk, *(at_risk or ())]
    simulation = Simulation(table, book, tactics=_read_tactics(tactics), surprised=surprised, at_risk=at_risk)
    _say_if_compiling()
    forecast = _run_with_progress(simulation, fights, seed)
    if forecast:
        say_json(forecast.fields()) if as_json else _show(forecast)
    if not forecast or forecast.fights < fights:
        complain(f"Stopped after {forecast.fights if forecast else 0:,} of {fights:,} fights.")
        raise typer.Exit(_INTERRUPTED)


def _say_if_compiling() -> None:
    from soterion.forecast.runner import is_compiling

    if sys.stderr.isatty() and is_compiling():
        complain("The forecast is being compiled for this computer. That happens once, and takes half a minute.")


def _run_with_progress(simulation: "Simulation", fights: int, seed: int | None) -> "Forecast | None":
    from rich.console import Console
    from rich.progress import Progress

    forecast = None
    progress = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with suppress(KeyboardInterrupt), progress, closing(simulation.progress(fights, seed)) as batches:
        task = progress.add_task("Fighting", total=fights)
        for forecast in batches:
            progress.update(task, completed=forecast.fights)
    return forecast


def _format_chance(estimate: "Estimate") -> str:
    return f"{estimate.percent:>6} {estimate.margin}".rstrip()


def _show(forecast: "Forecast") -> None:
    from soterion.cli.breakdowns import show_table

    say((f"{forecast.fights:,} fights", "bold"), f", seed {forecast.seed}. ± is the 95% confidence interval.")
    if forecast.note:
        say((forecast.note, "yellow"))
    outcomes = {f"Win: {side} ({forecast.tactics[side]})": share for side, share in forecast.wins.items()}
    outcomes |= {"Draw": forecast.draws, "Anyone in the party dies": forecast.party_death}
    rows = [(label, _format_chance(each), draw_bar(each.value, 30)) for label, each in outcomes.items()]
    show_table((), [*rows, ("Rounds", f"{forecast.rounds.value:6.2f} ±{forecast.rounds.spread:.2f}", "")])
    say()
    fates = []
    for name, fate in forecast.characters.items():
        health = f"{fate.health_left.value:5.1f} ±{fate.health_left.spread:.1f}"
        fates.append((name, *map(_format_chance, (fate.drops, fate.dying, fate.dies)), health))
    show_table(("Character", "Drops", "Left dying", "Dies", "Health left"), fates)
    say("A death includes bleeding after the fight that the survivors cannot stop.")
    _show_left_out(forecast)


def _show_left_out(forecast: "Forecast | Advice") -> None:
    say()
    say(("Not modelled", "bold"))
    for line in forecast.not_modelled:
        say(f"  {line}")


def advise(
    scene: SceneFile,
    fights: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Fights for each choice. By default, enough to be within a point (two on a map)."
        ),
    ] = None,
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Rank a fighter's choices by wins, then deaths, then costs.

    The scenario must end during a fight. The advice is for the fighter whose slot it is.
    """
    from soterion.cli.breakdowns import show_table
    from soterion.forecast.advice import advise as rank_choices

    opened, book = _open(scene, packs)
    table = _play_actions(opened, book, seed, scene)
    _say_if_compiling()
    advice = rank_choices(table, book, seed=seed, fights=fights)
    if as_json:
        say_json(advice.fields())
        return
    basis = f"up to {advice.fights:,} fights each, on the same dice, seed {advice.seed}"
    say((f"{advice.actor}'s choices", "bold"), f": {basis}.")
    if (best := advice.choices[0]).reason:
        say((f"{best.label}: {best.reason}.", "green"))
    say("Choices with the same rank are too close to call. A death includes bleeding after the fight.")
    rows = [(it.rank, it.label, *map(_format_chance, (it.wins, it.deaths)), it.reason) for it in advice.choices]
    show_table(("Rank", "Choice", f"Win: {advice.side}", "A death", "Why"), rows)
    _show_left_out(advice)


def balance(
    scene: SceneFile,
    foe: Annotated[str, typer.Option("--tier", "--foe", metavar="KIND", help="A tier, or a creature.")] = "average",
    chance: Annotated[
        str, typer.Option(metavar="PERCENT", help="The least chance to win that the party should have.")
    ] = "90",
    tactics: Tactics = None,
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Find how many foes of one kind the party can take.

    For --tactic, their side is called foes.
    """
    from soterion.cli.breakdowns import show_table
    from soterion.forecast.balance import balance as most_foes
    from soterion.forecast.balance import read_percent

    opened, book = _open(scene, packs)
    table = _play_actions(opened, book, seed, scene)
    _say_if_compiling()
    found = most_foes(table, book, foe, read_percent(chance), seed=seed, tactics=_read_tactics(tactics))
    if as_json:
        say_json(found.fields())
        return
    say((found.verdict, "bold"))
    first = next(iter(found.trials.values()))
    say("Tactics: " + ", ".join(f"{side} {tactic}" for side, tactic in first.tactics.items()) + f". Seed {first.seed}.")
    if found.caveat:
        say((found.caveat, "yellow"))
    rows = [
        (count, _format_chance(each.wins["party"]), _format_chance(each.party_death), f"{each.rounds.value:.1f}")
        for count, each in found.trials.items()
    ]
    show_table(("Foes", "The party wins", "Anyone dies", "Rounds"), rows)
    _show_left_out(first)


def compare(
    scene: SceneFile,
    actor: Annotated[str, typer.Argument(metavar="WHO", help="A character in the scenario.")],
    foe: Annotated[str, typer.Argument(metavar="FOE", help="Another character, a tier or a creature.")],
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Show a character's exact odds against a foe.

    The charts show the roll, its damage, each way to attack, and each suit of armor.
    """
    from soterion.cli.charts import show_chart
    from soterion.forecast.odds_charts import Matchup
    from soterion.names import Index
    from soterion.rules.characters.roster import opponents
    from soterion.rules.schema.book import Ruleset

    opened, book = _open(scene, packs)
    table = _play_actions(opened, book, seed, scene)
    who = Index("character", {each.name: each for each in table.characters}).find(actor)
    against = Index("foe", opponents(who, table.characters, book)).find(foe)
    matchup = Matchup.of(who, against, Ruleset(book, table.rulings))
    charts = {each.name: getattr(matchup, each.name) for each in fields(matchup)}
    if as_json:
        say_json({name: chart.fields() for name, chart in charts.items()})
        return
    for at, chart in enumerate(charts.values()):
        if at:
            say()
        show_chart(chart)
