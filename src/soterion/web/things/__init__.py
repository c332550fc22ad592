"""Doors, chests, traps and pits in play: their menus and forms, searching, and carried lights."""
