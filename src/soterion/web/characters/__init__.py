"""Cards, sheets, the builder, the editor and levels."""
