"""Attacks, and the order of a round."""
