"""Every action, by the word that names it."""

from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.play.actions import (
    archery,
    asking,
    attack,
    check,
    common,
    conditions,
    corrections,
    devices,
    disarm,
    disguise,
    dress,
    editing,
    evening,
    experience,
    fighting,
    foes,
    giving,
    health,
    loot,
    mapping,
    moving,
    notes,
    outfit,
    preparing,
    presence,
    rulings,
    scenes,
    spin,
    time,
    trade,
    use,
    wrestling,
)
from soterion.play.actions.base import Action
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

_CLASSES: tuple[type[Action], ...] = (
    check.Check,
    check.StopClimbing,
    asking.Ask,
    asking.Answer,
    asking.WithdrawChecks,
    devices.Disable,
    devices.PlaceDevice,
    devices.Spring,
    disguise.SeeThrough,
    use.Use,
    attack.Attack,
    archery.CriticalShot,
    archery.Loose,
    archery.LayOutArrows,
    archery.RapidShot,
    spin.SpinAttack,
    disarm.Disarm,
    wrestling.Wrestle,
    wrestling.Escape,
    wrestling.KeepGrip,
    fighting.PickUp,
    fighting.Draw,
    fighting.Pass,
    fighting.Delay,
    fighting.StartFight,
    fighting.EndFight,
    fighting.SetInitiative,
    foes.PlayFoes,
    moving.MoveTo,
    moving.UseDoor,
    moving.PlaceOnMap,
    mapping.AddMap,
    mapping.ShowMap,
    mapping.EditMap,
    mapping.RemoveMap,
    mapping.DrawWalls,
    mapping.Fog,
    scenes.AddScene,
    scenes.EditScene,
    scenes.RemoveScene,
    scenes.OpenScene,
    scenes.CloseScene,
    scenes.FindTreasure,
    preparing.Prepare,
    health.Damage,
    health.FirstAid,
    health.Heal,
    conditions.SetCondition,
    time.Wait,
    time.Rest,
    time.SetClock,
    trade.Buy,
    trade.Sell,
    trade.Pay,
    trade.Earn,
    giving.Give,
    loot.Loot,
    common.Treasure,
    common.Stash,
    common.Take,
    common.SplitPurse,
    experience.Award,
    dress.Wear,
    dress.Remove,
    outfit.Outfit,
    presence.Join,
    presence.Leave,
    presence.Reveal,
    presence.Dismiss,
    editing.Edit,
    rulings.SetRulings,
    evening.EndEvening,
    notes.Note,
    notes.RollDice,
    corrections.Undo,
    corrections.Redo,
    corrections.Amend,
)
ACTIONS: dict[str, type[Action]] = {each.model_fields["do"].default: each for each in _CLASSES}
_INDEX = Index("action", ACTIONS)


def _word(fields: Any) -> Any:
    """Its key for "do", however that is typed."""
    keys = [key for key in fields if fold(str(key)) == "do"] if isinstance(fields, dict) else []
    if not keys:
        raise BadInput('an action is a table of fields with a "do", such as do = "check"')
    return keys[-1]


def kind_of(fields: Any) -> type[Action]:
    word = _word(fields)
    return _INDEX.find(str(fields[word]))


def read_action(data: Any, book: Book, place: str = "") -> Action:
    """An action as typed, with its names checked against the book."""

    def read() -> Action:
        fields = data.model_dump(exclude_unset=True) | {"do": data.do} if isinstance(data, Action) else data
        kind = kind_of(fields)
        return kind.model_validate(fields | {_word(fields): kind.model_fields["do"].default}, context=book)

    return located(read, place)
