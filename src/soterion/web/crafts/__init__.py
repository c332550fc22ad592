"""The Crafting dialog."""
