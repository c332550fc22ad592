"""Turning a table's characters and map into the plain numbers of an `Arena`. Start at `build.py`."""
