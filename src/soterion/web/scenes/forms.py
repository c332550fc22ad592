"""The form in which a scene is written. Only changed fields are saved, and a clash with newer text is refused."""

from typing import Any

from django.http import QueryDict

from soterion.errors import RuleRefusal
from soterion.play.effects.scene_cast import find_scene_map
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.rules.characters.belongings import Item
from soterion.rules.schema.book import Book
from soterion.web.live.screens import make_stamp

_LABELS = {
    "name": "The name",
    "position": "The place in the list",
    "map": "The map",
    "light": "The light",
    "catalogue": "The catalogue",
    "read_aloud": "The text to read aloud",
    "notes": "The notes",
    "money": "The treasure's money",
    "goods": "The treasure's goods",
}


def format_item(item: Item, book: Book) -> str:
    listed = book.wearables.get(item.name) or book.gear.get(item.name)
    name = listed.name if listed else item.name
    return name if item.quantity == 1 else f"{name} x{item.quantity}"


def make_fields(scene: PreparedScene, table: Table, book: Book) -> dict[str, str]:
    """Return the text of each field of the form."""
    writing, ground = scene.writing, find_scene_map(scene, table)
    return {
        "name": scene.name,
        "position": str(table.scenes.listed.index(scene) + 1),
        "map": ground.id if ground else "",
        "light": scene.light.value,
        "catalogue": "true" if scene.catalogue else "false",
        "read_aloud": writing.read_aloud,
        "notes": writing.notes,
        "money": str(writing.treasure.money) if writing.treasure.money else "",
        "goods": "\n".join(format_item(each, book) for each in writing.treasure.goods),
    }


def stamp(text: str) -> str:
    return make_stamp(text.replace("\r\n", "\n").strip())


def read_changes(sent: QueryDict, scene: PreparedScene, table: Table, book: Book) -> dict[str, Any]:
    """Return the fields of an `edit-scene` action. Each `shown.*` field holds a hash of what the form first showed."""
    now = make_fields(scene, table, book)
    shown = {key: sent.get(f"shown.{key}", stamp(text)) for key, text in now.items()}
    typed = {key: sent.get(key, text) for key, text in now.items()}
    changed = {key: text for key, text in typed.items() if stamp(text) not in (shown[key], stamp(now[key]))}
    if not sent.get("force") and (clashes := [key for key in changed if stamp(now[key]) != shown[key]]):
        values = {_LABELS[key]: _show_value(key, now[key], table) for key in clashes}
        newer = (f"{label} changed elsewhere meanwhile, to: “{value}”" for label, value in values.items())
        raise RuleRefusal("\n".join([*newer, "Nothing was saved. Overruling puts yours in its place."]))
    fields: dict[str, Any] = {key: text for key, text in changed.items() if key not in ("money", "goods")}
    if fields.get("map") == "":
        fields |= {"map": None, "reset": ["map"]}
    if changed.keys() & {"money", "goods"}:
        # A line that was left alone keeps what a line cannot say, such as a price.
        known = {format_item(each, book): each.stored() for each in scene.writing.treasure.goods}
        money, goods = ((now | changed)[key].strip() for key in ("money", "goods"))
        lines = filter(None, map(str.strip, goods.splitlines()))
        fields["treasure"] = {"money": money or 0, "goods": [known.get(line, line) for line in lines]}
    return fields


def _show_value(key: str, text: str, table: Table) -> str:
    return next((each.name for each in table.maps if key == "map" and each.id == text), text)
