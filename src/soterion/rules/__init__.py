"""The rules of the game, as pure functions over characters and the book's data."""
