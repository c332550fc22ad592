"""Removing a table's packs and reading them back, as the Narrator does."""

import json
import tomllib
from contextlib import closing
from pathlib import Path

FENS = (Path(__file__).parents[3] / "examples" / "fen-pack.toml").read_text("utf-8")
FEN_RULINGS = tomllib.loads(FENS)["rulings"]


def post(table, path, **sent):
    with closing(table.browser()) as narrator:
        return narrator.post(f"/tables/{table.id}/{path}", **sent)


def remove(table, name):
    post(table, "packs/remove", data={"name": name}).raise_for_status()


def fetched(table, path):
    with closing(table.browser()) as narrator:
        return narrator.get(f"/tables/{table.id}/{path}").raise_for_status().text


def state(table):
    scene = json.loads(fetched(table, "scene?as=json"))
    return scene.get("packs", []), scene.get("rulings", {})
