"""Removing a table's packs and reading them back, as the Narrator does."""

import json
import tomllib
from pathlib import Path

FENS = (Path(__file__).parents[3] / "examples" / "fen-pack.toml").read_text("utf-8")
FEN_RULINGS = tomllib.loads(FENS)["rulings"]


def send(table, method, path, **sent):
    """As the Narrator, without drawing the table's page first."""
    with table.server.client() as narrator:
        narrator.get(f"/narrator/{table.tokens[None]}")
        narrator.cookies["soterion-csrf"] = narrator.headers["X-CSRFToken"] = "a" * 32
        return narrator.request(method, f"/tables/{table.id}/{path}", follow_redirects=True, **sent)


def post(table, path, **sent):
    return send(table, "POST", path, **sent)


def remove(table, name):
    post(table, "packs/remove", data={"name": name}).raise_for_status()


def fetched(table, path):
    return send(table, "GET", path).raise_for_status().text


def state(table):
    scene = json.loads(fetched(table, "scene?as=json"))
    return scene.get("packs", []), scene.get("rulings", {})
