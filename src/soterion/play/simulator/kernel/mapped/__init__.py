"""How `best` chooses on a map. None of this is a rule of the game.

Each choice leaves a target, a place to go to first, and a place to aim at in the arena.
"""
