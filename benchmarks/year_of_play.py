"""What a year of weekly evenings leaves on the disk. Exits 1 if the backups pass three times the database.

Each evening has a new painted map under fog, about 150 moves, a fight of 150 blows, and 50 payments and notes. Every
fifth also has a map that is uploaded by mistake and undone. A backup is made in each of its four hours. Run it as
`python -m benchmarks.year_of_play [EVENINGS]`.
"""

import random
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.support.generated_map import HALL, generated_map
from tests.support.web.servers import Server, Table, sql
from tests.support.web.uploads import add_map

TARGET = 3
PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eli"]
HERO = {
    "health_pool": 900,
    "purse": 9000,
    "skills": {"axes": 8, "defense": 5, "spot": 4, "hide": 3, "climb": 2},
    "weapons": ["hand axe"],
    "armor": ["leather"],
}
# What a server does in the four hours of an evening, a week after the last.
HOURS = """
import datetime, os, pathlib, sys
from soterion.web.server.data_folder import data_folder
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])):
    from soterion.web.models import Blob, Campaign
    from soterion.web.server import backups
    from soterion.web.server import unreachable
    class Clock(datetime.datetime):
        now = lambda zone: datetime.datetime(2027, 1, 1, 18, tzinfo=zone) + datetime.timedelta(weeks=int(sys.argv[1]))
    backups.datetime = Clock
    Blob.objects.update(stored=None)
    unreachable.free(Campaign.objects.get().pk)
    for _ in range(4):
        backups.back_up("hour")
"""
chance = random.Random(0)


def in_the_passage():
    """A line of doorways runs through the hall."""
    return [HALL[0] + 5 * chance.randrange(-17, 28), HALL[1]]


def upload(table, narrator):
    return add_map(table, narrator, generated_map(), f"{chance.random()}.uvtt").partition("id=")[2]


def play_an_evening(table, narrator, week):
    if week % 5 == 0:
        upload(table, narrator)
        table.play("undo")
    table.play("show-map", map=(ground := upload(table, narrator)))
    table.play(
        "join", characters=[{"name": "Raider", "side": "foes", "tier": "average", "health_pool": 900, "count": 8}]
    )
    foes = [name for name in table.get()["characters"] if name not in PLAYERS]
    for name in (*PLAYERS, *foes):
        table.play("place", force=True, target=name, at=in_the_passage())
    for _, name in zip(range(150), cycle(PLAYERS)):
        table.send("move", actor=name, to=in_the_passage())
    actor = table.play("start-fight")["next"]["actor"]
    for _ in range(150):
        target = chance.choice(foes if actor in PLAYERS else PLAYERS)
        actor = table.play("attack", actor=actor, target=target, dice=[2, 3, 3], force=True)["next"]["actor"]
    table.play("end-fight")
    table.play("dismiss", targets=foes, force=True)
    for _, name in zip(range(25), cycle(PLAYERS)):
        table.play("pay", actor=name, amount=1)
        table.play("note", text=f"{name} asks the way to the ferry.")
    table.play("rest", hours=200)
    table.play("remove-map", map=ground)


def megabytes(files):
    return sum(file.stat().st_size for file in files) / 1e6


if __name__ == "__main__":
    evenings = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            table = Table(server, {"characters": [HERO | {"name": name} for name in PLAYERS]})
            for week in range(evenings):
                play_an_evening(table, table.browser(), week)
                subprocess.run([sys.executable, "-c", HOURS, str(week)], env=server.env, check=True)
        for what, column, rows in (("Pictures and maps", "content", "blob"), ("The log", "events", "logentry")):
            ((count, size),) = sql(server, f"SELECT count(*), sum(length({column})) FROM web_{rows}")
            print(f"{what}: {size / 1e6:.1f} MB in {count:,} rows")
        database, backups = megabytes(Path(folder).glob("soterion.sqlite3*")), [*Path(folder, "backups").iterdir()]
        print(
            f"The database: {database:.1f} MB. {len(backups)} backups: {megabytes(backups) / database:.1f} times that"
        )
        sys.exit(megabytes(backups) > TARGET * database)
