"""The example fights that the forecast's benchmarks play."""

import subprocess
import sys
from pathlib import Path

from soterion import Game

ROOT = Path(__file__).resolve().parents[2]
AMBUSH, HEDGE_FIGHT, MID_FIGHT = (ROOT / "examples" / f"{name}.toml" for name in ("ambush", "hedge-fight", "mid-fight"))
KEEP = ROOT / "examples" / "keep.json"
EXAMPLE_PACK = ROOT / "src" / "soterion" / "packs" / "example.toml"


def opened(file):
    return Game.open(file, packs=[EXAMPLE_PACK] * (file in (HEDGE_FIGHT, KEEP)))


def wait_for_the_compiler():
    subprocess.run([sys.executable, "-m", "soterion.forecast.compiled"], check=True)
