"""The simulator's constants and size limits. They are integers, since enums would be slower."""

from soterion import limits

NONE = -1
ROUNDS = 100
"""After these a fight is a draw."""
ANY_DISTANCE = 1_000_000
NO_MARGIN = 2**62
"""More than any attack succeeds by."""
FIGHTERS = limits.CHARACTERS
FOES = 256
"""The room for each side in `Arena.foes`."""
MOST = 30_000
"""Of moves, steps and the like, among all fighters."""
BATCH = 60_000
"""The most fights played in one call."""
WINS_A_WORD = 60
LAST_KEY = 2**31 - 1
"""Above the key of any slot, in `Arena.slot_keys`."""
FINE = 2**20
"""The steps to each point, where a threat or a worth is kept as an integer."""
RANKS = 2**20
"""How many ranks of targets can be remembered: one for each attacker, target and Health of that target."""
RECALLED = 2**15
"""How many choices and values can be remembered."""

FIRST_STANDING, WEAKEST_FIRST, RANDOM, BEST = range(4)

# Kinds of move. The first three need no figures, and are also the first three of `Arena.moves`.
PASS, ESCAPE, KEEP_GRIP, ATTACK, SPIN, RAPID_SHOT, LAY_OUT, AIM, LOOSE, DISARM, WRESTLE, FIRST_AID, ARM, USE = range(14)
CLIMB = USE + 1

# Kinds of slot, of step and of area.
ACTION_SLOT, LATER_SLOT, SECOND_SHOT_SLOT, LOOSE_SLOT = range(4)
ATTACK_STEP, CHECK_STEP, RESIST_STEP, DAMAGE_STEP, HEAL_STEP, CONDITION_STEP, LIFT_STEP = range(7)
NO_AREA, BURST, CONE, LINE = range(4)

# Bits: what an action slot opened with, and what a condition prevents.
BLOW, MELEE, SHOT, NOTHING = 1, 2, 4, 8
MOVING, ATTACKING, ACTING = 1, 2, 4

# The checks that every kit starts with.
STRENGTH, CONCENTRATION, COGNIZANCE, AID = range(4)

STILL, WALKING, RUNNING = range(3)
BRIGHT, DIM, DARK = range(3)
FIRM, FOOTINGS = 0, 4
"""The best footing, and how many there are from it to the worst."""

# The map. Coordinates are hundredths of a foot.
FOOT, SQUARE = 100, 500
NO_WAY = 1_000_000.0
"""The feet to a place that cannot be reached."""
OPENABLE = 60
"""How many closed doors have a bit of their own. Any that are further from the fight count as walls."""
WALL, FENCE, WINDOW = -1, 2**OPENABLE, 2 ** (OPENABLE + 1)
CORNERS = 400
"""How many places a route may turn at. On a larger map they are those nearest to the fight."""
SLOW_CORNERS = 60
"""How many of them may serve only to go round bad ground."""
CELLS = 64
"""The barriers are sorted into at most this many columns and rows."""
TILES = 128
"""The map is cut into at most this many columns and rows of tiles, to tell where there is open ground."""
SQUARES = 1_000
"""How many squares around a target are considered for standing on."""
LINES, LINE_SIZE = 2**14, 8
"""How many lines are remembered, and the integers in each one's entry."""
SPOTS, SPOT_SIZE = 2**11, 4
"""How many places have their ground and light remembered, and the integers in each one's entry."""
WAYS = 60_000
"""How many ways from a place to a corner are remembered."""
