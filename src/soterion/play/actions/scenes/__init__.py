"""Preparing and opening scenes."""
