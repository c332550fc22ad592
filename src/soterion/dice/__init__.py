"""Dice: where faces come from, the roll of a check, its exact odds, and dice notation."""
