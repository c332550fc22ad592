"""Every action, by the word that names it."""

from typing import Any

from soterion.errors import BadInput
from soterion.names import Index, fold
from soterion.play.actions import chat, corrections, evening, rulings, time
from soterion.play.actions.base import Action
from soterion.play.actions.characters import conditions, edit, experience, health, presence
from soterion.play.actions.checks import ask, check, devices, disguise
from soterion.play.actions.combat import archery, attack, disarm, play_foes, spin, turns, use_ability, wrestling
from soterion.play.actions.goods import armor, give, loot, outfit, party_stash, trade
from soterion.play.actions.maps import edit as mapping
from soterion.play.actions.maps import move
from soterion.play.actions.scenes import edit as scenes
from soterion.play.actions.scenes import prepare
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

_CLASSES: tuple[type[Action], ...] = (
    check.Check,
    check.StopClimbing,
    ask.Ask,
    ask.Answer,
    ask.WithdrawChecks,
    devices.Disable,
    devices.PlaceDevice,
    devices.Spring,
    disguise.SeeThrough,
    use_ability.Use,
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
    turns.PickUp,
    turns.Draw,
    turns.Pass,
    turns.Delay,
    turns.StartFight,
    turns.EndFight,
    turns.SetInitiative,
    play_foes.PlayFoes,
    move.MoveTo,
    move.UseDoor,
    move.PlaceOnMap,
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
    prepare.Prepare,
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
    give.Give,
    loot.Loot,
    party_stash.Treasure,
    party_stash.Stash,
    party_stash.Take,
    party_stash.SplitPurse,
    experience.Award,
    armor.Wear,
    armor.Remove,
    outfit.Outfit,
    presence.Join,
    presence.Leave,
    presence.Reveal,
    presence.Dismiss,
    edit.Edit,
    rulings.SetRulings,
    evening.EndEvening,
    chat.Note,
    chat.RollDice,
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
