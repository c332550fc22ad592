"""Doors, chests, their locks and traps, and searching for what is hidden."""
