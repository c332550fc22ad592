"""Decoding, tiling, storing and sending pictures."""
