"""The map on a live page. It is sent as JSON, in parts that change at different times, and scripts draw it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

from django.urls import reverse

from soterion.formats.stored.tables import dump_compact_json
from soterion.play.views.chests import SeenChest
from soterion.play.views.figures import Figure
from soterion.play.views.map import Marker, SeenDoor, SeenMap, SeenToken, view_map
from soterion.play.views.table import View
from soterion.rules.schema.enums import Light
from soterion.space.points import Point
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_hidden
from soterion.web.links import TableUrls
from soterion.web.pictures.views import describe_tile_layer
from soterion.web.storage import stale_forms
from soterion.web.storage.tables import LoadedTable

# Where a character's numbers are secret, its health bar has one of these lengths, so it reveals only the word.
_LOOKS = {"unhurt": 100, "scratched": 80, "wounded": 50, "badly hurt": 20}


@dataclass(frozen=True)
class _Audience:
    """Cache key for one state of the map, as the Narrator sees it or as every seat does. It carries the table."""

    urls: TableUrls
    narrator: bool
    map_id: str | None
    state: str
    loaded: LoadedTable = field(compare=False)

    @property
    def seen(self) -> View:
        return self.loaded.common_view(narrator=self.narrator)

    def make_url(self, route: str, seen: SeenMap) -> str:
        players = "yes" if self.urls.area == "tables" and not self.narrator else None
        return self.urls.to(route, map=seen.id, stamp=seen.stamp, players=players)


def find_map(loaded: LoadedTable, map_id: str | None, *, narrator: bool) -> SeenMap | None:
    """Return the map in play or, for the Narrator alone, the one with `map_id`."""
    in_play = loaded.common_view(narrator=narrator).map
    if not map_id or (in_play and in_play.id == map_id):
        return in_play
    return view_map(loaded.table, loaded.book, None, map_id) if narrator else None


def _describe_map(seen: SeenMap, audience: _Audience) -> dict[str, object]:
    in_play = audience.seen.map
    return {
        "id": seen.id,
        "name": seen.name,
        "size": (seen.width_ft, seen.height_ft),
        "grid": seen.grid,
        "foggy": seen.fog,
        "inPlay": bool(in_play and in_play.id == seen.id),
        "walls": audience.make_url("board-walls", seen),
        "tiles": describe_tile_layer(audience.urls, seen),
    }


def _keep_true(**marks: bool) -> dict[str, object]:
    return {key: True for key in marks if marks[key]}


def _describe_lockable(thing: SeenDoor | SeenChest, seen: SeenMap) -> dict[str, object]:
    marks = _keep_true(locked=thing.locked, secret=thing.secret, trapped=thing.id in seen.trapped)
    return {"id": thing.id, "name": thing.name, "open": thing.open, **marks}


def _describe_marker(kind: str, marker: Marker) -> dict[str, object]:
    marks = _keep_true(secret=marker.secret, disabled=marker.disabled)
    return {"kind": kind, "id": marker.id, "name": marker.name, "at": marker.at, **marks}


def _list_markers(seen: SeenMap) -> list[dict[str, object]]:
    plain = (("trap", seen.traps), ("dropped", seen.dropped))
    markers = [{"kind": "chest", "at": it.at} | _describe_lockable(it, seen) for it in seen.chests if it.at]
    markers += (_describe_marker(kind, it) for kind, some in plain for it in some)
    return markers


def _describe_token(token: SeenToken, *, unseen: bool) -> dict[str, object]:
    place = {"id": token.id, "at": token.at, "facing": token.facing, "size": token.size_ft}
    return place | ({"unseen": True} if unseen else {})


def _describe_figure(figure: Figure) -> dict[str, object]:
    known = figure.numbers
    return {
        "name": figure.name,
        "side": figure.badge.group,
        "color": figure.badge.color,
        "emblem": figure.badge.emblem,
        "number": figure.badge.number,
        "status": figure.status.value,
        "looks": figure.looks,
        "merchant": figure.shop is not None,
        "health": max(0, 100 * known.health // max(1, known.health_pool)) if known else _LOOKS.get(figure.looks, 0),
        "tags": figure.tags,
        **({"portrait": reverse("portrait", args=[figure.portrait])} if figure.portrait else {}),
        **({"hidden": True} if is_hidden(figure) else {}),
    }


def _can_be_placed(figure: Figure) -> bool:
    """Tell whether the Narrator places this one by hand. An encounter's foes are placed together."""
    return not (figure.away or (is_hidden(figure) and figure.numbers and figure.numbers.sheet.encounter))


def _round_outlines(outlines: Iterable[Iterable[Point]]) -> list[list[Point]]:
    return [[(round(x, 1), round(y, 1)) for x, y in outline] for outline in outlines]


def _describe_fog(seen: SeenMap | None, audience: _Audience) -> dict[str, object] | None:
    """Describe the fog on the players' map. The Narrator is shown it too, and sees through it."""
    if not (seen and seen.explored):
        return None
    columns, rows, cell_ft, _ = seen.explored.mask()
    return {
        "explored": audience.make_url("board-explored", seen),
        "size": (columns * cell_ft, rows * cell_ft),
        "sight": _round_outlines(seen.sight()),
    }


def _describe_light(seen: SeenMap) -> dict[str, object] | None:
    if seen.light is Light.BRIGHT:
        return None
    glows = [
        {"at": it.at, "feet": it.light_ft, "outlines": _round_outlines(it.outlines), "darkSight": it.dark_sight}
        for it in seen.glows()
    ]
    return {"ambient": seen.light.value, "glows": glows}


def _describe_turn(seen: View) -> dict[str, object] | None:
    if not seen.next:
        return None
    actor = seen.characters.get(seen.next["actor"])
    return {"actor": actor and actor.id, "slot": stale_forms.slot(seen)}


@lru_cache(maxsize=16)  # Tokens are sent ahead of the other parts, and then needed again with them.
def _make_token_parts(audience: _Audience) -> dict[str, str]:
    narrator, loaded = audience.narrator, audience.loaded
    if not (seen := find_map(loaded, audience.map_id, narrator=narrator)):
        return {}
    players = find_map(loaded, seen.id, narrator=False)
    placed, in_view = ({token.id for token in each.tokens} for each in (seen, players or seen))
    figures = (it for it in audience.seen.characters.values() if it.id in placed or (narrator and _can_be_placed(it)))
    return {
        "tokens": dump_compact_json([_describe_token(each, unseen=each.id not in in_view) for each in seen.tokens]),
        "figures": dump_compact_json({each.id: _describe_figure(each) for each in figures}),
    }


@lru_cache(maxsize=16)  # All seats get the same parts, so the party's sight is outlined once.
def _make_parts(audience: _Audience) -> dict[str, str]:
    narrator, loaded = audience.narrator, audience.loaded
    seen = find_map(loaded, audience.map_id, narrator=narrator)
    if not seen:
        return {}
    players = find_map(loaded, seen.id, narrator=False)
    parts = {
        "map": _describe_map(seen, audience),
        "doors": [{"start": it.start, "end": it.end} | _describe_lockable(it, seen) for it in seen.doors],
        "markers": _list_markers(seen),
        "fog": _describe_fog(players, audience),
        "light": _describe_light(seen),
        "turn": _describe_turn(audience.seen) if players else None,
    }
    return {name: dump_compact_json(part) for name, part in parts.items()} | _make_token_parts(audience)


def _draw_parts(parts: dict[str, str]) -> dict[str, str]:
    return {f"board-{name}": f"<div hidden>{escape(text, quote=False)}</div>" for name, text in parts.items()}


def make_board_parts(visit: Visit, map_id: str | None = None, *, narrator: bool) -> dict[str, str]:
    """Return each part's JSON by its name, as the Narrator or the players see it. It is empty if there is no map."""
    loaded = visit.loaded
    return _make_parts(_Audience(visit.urls, narrator, map_id, loaded.campaign.state, loaded))


def draw_board(visit: Visit, map_id: str | None = None) -> dict[str, str]:
    """Draw the map in play, or for the Narrator the one with this id, for a page that includes `board/area.html`."""
    if not (map_id or visit.seen.map):
        return {}
    parts = make_board_parts(visit, map_id, narrator=visit.viewer.narrator)
    if parts and visit.seen.map and map_id in (None, visit.seen.map.id):
        parts = parts | {"ping": visit.loaded.campaign.ping}
    return _draw_parts(parts)


def draw_tokens(visit: Visit, shown: Mapping[str, str]) -> dict[str, str]:
    """Draw just the tokens, if any has moved on the page's map. They go first, as the rest is far slower to draw."""
    if not ("board-map" in shown and visit.seen.map and f'"id":"{visit.seen.map.id}"' in shown["board-map"]):
        return {}
    audience = _Audience(visit.urls, visit.viewer.narrator, None, visit.loaded.campaign.state, visit.loaded)
    drawn = _draw_parts(_make_token_parts(audience))
    return drawn if drawn["board-tokens"] != shown["board-tokens"] else {}
