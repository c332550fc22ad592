"""The rules of a fight once more, on the records of an `Arena`. Tests give this and the engine the same dice.

It runs as it stands, and Numba compiles it unchanged. So it allocates nothing, never recurses, and keeps every whole
number within 63 bits.
"""
