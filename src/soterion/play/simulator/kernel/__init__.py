"""The fight rules, implemented again on an `Arena`. Tests check that it agrees with the engine on the same dice.

It runs as plain Python, and Numba compiles it unchanged. So it allocates nothing, never recurses, and keeps every
integer within 63 bits.
"""
