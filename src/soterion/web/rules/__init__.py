"""The rules reference, and rulings."""
