"""Decoding uploaded pictures and cutting them into tiles, with no database."""
