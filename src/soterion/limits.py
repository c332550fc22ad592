"""How large input may be. Each limit is far above real use; past it, input is refused at once."""

# Files
FILE_BYTES = 5_000_000
EXPORT_BYTES = 2_000_000_000
EXPORT_LINE_BYTES = 50_000_000
NESTING = 20
STAT_BLOCK_TEXT = 100_000
PDF_TEXT_BYTES = 20_000_000
ACTIONS = 50_000
PACKS = 20
PACK_ENTRIES = 2_000
TABLE_ENTRIES = 500  # of one random table
TABLE_TEXT = 1_000
TABLE_GOODS = 20
TABLE_DEPTH = 5  # how many tables one roll goes through
SEARCHED_ARMOR = 300  # kinds that no other beats, in a search for the best suit
SEARCHED_DOUBLETS = 10
PARTIAL_SUITS = 1_000_000  # in one pass of that search

# A table
CHARACTERS = 200
DEVICES = 200
CHESTS = 200
ROOMS = 50  # of a generated dungeon
SCENES = 500
HALF_MADE = 50
FORM_BYTES = 200_000  # of a half-made character
ITEMS = 200
SHARES = 1_000  # of one loot
CONDITIONS = 20
STEPS = 40  # of one ability, in all its branches
STEP_NESTING = 4
TARGETS = 50
NAME_LENGTH = 80
TEXT_LENGTH = 10_000

# Maps
MAPS = 50
WALLS = 10_000
DOORS = 1_000
MAP_FEET = 2_000
LIGHTS = 500
LIGHT_FEET = 500
AREAS = 2_000  # of floor, and as many of ground
AREA_CORNERS = 200
GROUND_CORNERS = 10_000  # in all, since a route may turn at each
MAP_MARKS = 1_000  # props, and as many labels and pins
CHESTS = 200
PATH_POINTS = 2_000
PICTURE_BYTES = 50_000_000
PICTURE_PIXELS = 100_000_000
PICTURE_SIDE = 30_000
PICTURE_MEMORY = 800_000_000  # bytes to decode one, which allows some kinds of file fewer pixels
MAP_FILE_BYTES = 70_000_000
AMENDED = 500  # how many actions back a correction reaches
REPLAYED = 2_000  # by one correction, with those that earlier ones reached back to

# The journal
PAGE_LENGTH = 50_000
PAGES = 5_000  # of the Narrator's
PLAYERS_PAGES = 500  # of each seat's
PAGE_VERSIONS = 10  # of one writer's newest, kept in a page's history
PAGE_PICTURES = 2_000  # of the Narrator's
PLAYERS_PICTURES = 100  # of each seat's
PAGE_PICTURE_SIDE = 2_048  # a larger one is made smaller
SEARCH_LENGTH = 200

# Numbers
RATING = 200  # a rank, score, level, modifier or damage value
DIFFICULTY = 500
NEEDED = 3_000
HEALTH = 10_000
QUANTITY = 100_000
MARKUP = 10
COPPER = 10**14
HOURS = 10_000
DAYS_AT_ONCE = 3_650
DAYS = 10_000_000  # on the game's clock
EXPERIENCE = 10**10
DICE = 1_000
SIDES = 1_000
FIGHTS = 100_000_000
ADVICE_FIGHTS = 1_000_000  # for each choice
ADVICE_TARGETS = 8  # for each move

# The server
REQUEST_BYTES = 6_000_000
REQUEST_SECONDS = 60  # for its body to arrive
FORM_FIELDS = 10_000
REQUESTS_A_SECOND = 100  # from one address, to one table
REQUEST_BURST = 5_000
CONNECTIONS_ON_WINDOWS = 500  # its select() watches 512
STREAMS = 2_000
STREAMS_A_TABLE = 100
STREAMS_A_TOKEN = 20  # at one table
SEAT_REQUESTS = 12  # waiting at one table
REQUESTS_A_SEAT = 3
SEAT_REQUEST_MINUTES = 10
BLANK_RECEIPTS = 10_000  # kept of requests that never arrived
LOG_PAGE = 500
EVENING_ENTRIES = 5_000  # the last of an evening, from which its recap is drafted and its file is made
