import inspect
import subprocess
import sys
from fractions import Fraction

import pytest

import soterion
from soterion import BadInput, Game, Refusal, actions, chance
from soterion.play.actions import ACTIONS


def test_the_public_names_are_these_and_no_others():
    assert dir(soterion) == ["BadInput", "Forbidden", "Game", "Refusal", "RuleRefusal", "actions", "chance"]
    assert all(getattr(soterion, name) for name in soterion.__all__)
    assert not hasattr(soterion, "Table")


def test_every_action_is_exported():
    assert {getattr(actions, name) for name in actions.__all__} == {actions.Action, *ACTIONS.values()}


def test_importing_the_package_loads_no_dependency():
    code = "import sys; from soterion import chance; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"django", "numpy", "pydantic", "typer"} & set(loaded)


def test_d2_a_total_of_48_takes_six_eights():
    assert chance(48) == Fraction(1, 8**6)


def test_a_typed_action_and_a_dict_play_alike():
    typed = actions.Check(actor="maren", skill="Bluff")
    plain = {"do": "check", "actor": "Maren", "skill": "bluff"}
    first, second = (Game([{"name": "Maren"}], seed=3).play(action) for action in (typed, plain))
    assert first == second


@pytest.mark.parametrize(("amount", "error"), [(11, Refusal), ("lots", BadInput)])
def test_an_action_that_raises_has_changed_nothing(amount, error):
    game = Game([{"name": "Maren", "purse": 10}])
    with pytest.raises(error):
        game.play({"do": "pay", "actor": "Maren", "amount": amount})
    assert game.characters["Maren"].fields()["purse_copper"] == 1000


def test_next_names_the_slot_that_a_fight_waits_for():
    game = Game([{"name": "Ann"}, {"name": "Bob", "side": "foes"}])
    assert game.next is None
    game.play({"do": "start-fight", "dice": [2, 7]})
    assert (game.next.round, game.next.actor, game.next.slot) == (1, "Bob", "action")


def test_a_characters_id_stands_for_its_name_after_a_renaming():
    game = Game([{"name": "Ann", "purse": 10}])
    key = game.characters["Ann"].id
    game.play({"do": "edit", "target": "Ann", "set": {"name": "Annika"}})
    game.play({"do": "pay", "actor": key, "amount": 4})
    assert game.characters["Annika"].fields()["purse_copper"] == 600


def test_every_public_function_has_an_example_and_explains_its_arguments():
    members = [each for name, each in inspect.getmembers(Game) if not name.startswith("_")]
    for each in (Game, chance, *members):
        assert ">>>" in each.__doc__, each
        arguments = inspect.signature(each).parameters.keys() - {"self"} if callable(each) else ()
        assert [name for name in arguments if f"{name}: " not in each.__doc__] == [], each
