"""An action is declared once, by its class."""

import subprocess
import sys
from typing import Literal

import pytest

from soterion.errors import BadInput
from soterion.play.actions import find_action_class
from soterion.play.actions.base import Action
from tools import action_stub

WAVE = '''
from typing import Literal

from soterion.play.actions.base import Action, Menu
from soterion.rules.schema.lookups import Who


class WaveHand(Action):
    """Wave to everyone."""

    do: Literal["wave-hand"] = "wave-hand"
    actor: Who

    menu = Menu.SCENE

    def play(self, draft):
        who = draft.who(self.actor)
        draft.say(f"{who.name} waves", who, waved=True)
'''
# Adds a folder to the package's path before the package runs, as if the file were in it.
PROGRAM = """
import importlib.util, sys
spec = importlib.util.find_spec("soterion.play.actions")
spec.submodule_search_locations.append(sys.argv[1])
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)

from soterion import Game, actions
game = Game([{"name": "Ann"}], seed=1)
for action in (actions.WaveHand(actor="ann"), {"do": "Wave hand", "actor": "Ann"}):
    print(game.play(action).lines[0].text)
print(actions.WaveHand.label)
"""


def test_a_new_action_needs_only_its_own_file(tmp_path):
    (tmp_path / "wave.py").write_text(WAVE)
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, tmp_path], text=True)
    assert printed.splitlines() == ["Ann waves", "Ann waves", "Wave hand"]


def test_two_actions_cannot_share_a_word():
    with pytest.raises(TypeError, match="Second and Attack are both called 'attack'"):

        class Second(Action):
            do: Literal["attack"] = "attack"


@pytest.mark.parametrize("word", ["put-pack", "remove-pack", "portrait"])
def test_an_internal_action_cannot_be_sent(word):
    with pytest.raises(BadInput):
        find_action_class({"do": word})


def test_the_stub_for_type_checkers_is_current():
    assert action_stub.STUB.read_text("utf-8") == action_stub.render_stub(), "run: python -m tools"
