"""Difficulty, and a roll against a target number."""
