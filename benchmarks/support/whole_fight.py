"""Time one whole fight by Play the foes. It uses only the library, so it also runs on an earlier release.

Its arguments are a scenario file, a pack, a seed, and the action as JSON. It prints processor seconds and rolls.
"""

import json
import sys
from contextlib import suppress
from time import process_time

from soterion import Game, Refusal

MOST_ACTIONS = 50  # of two rounds each


def play_out(game, action):
    rolls = 0
    with suppress(Refusal):
        for _ in range(MOST_ACTIONS):
            rolls += len(game.play(action).rolls)
    return rolls


def load_modules(action):
    """Play a duel that has nothing in common with the timed fight, so that no import is timed."""
    game = Game([{"name": side, "side": side, "tier": "hard"} for side in ("north", "south")], seed=1)
    game.play({"do": "start-fight"})
    play_out(game, action)


if __name__ == "__main__":
    scenario, pack, seed, typed = sys.argv[1:]
    load_modules(json.loads(typed))
    game, start = Game.open(scenario, packs=[pack], seed=int(seed)), process_time()
    rolls = play_out(game, json.loads(typed))
    print(process_time() - start, rolls)
