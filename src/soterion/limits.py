"""How large input may be. Each limit is far above real use; past it, input is refused at once."""

FILE_BYTES = 5_000_000
NESTING = 20
CHARACTERS = 200
ACTIONS = 50_000
NAME_LENGTH = 80
TEXT_LENGTH = 10_000
ITEMS = 200
CONDITIONS = 20
DEVICES = 200
RATING = 200  # a rank, score, level, modifier or damage value
DIFFICULTY = 500
NEEDED = 3_000
HEALTH = 10_000
QUANTITY = 100_000
COPPER = 10**14
HOURS = 10_000
DICE = 1_000
SIDES = 1_000
STREAMS = 2_000
STREAMS_A_TABLE = 100
