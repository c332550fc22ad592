"""Starting a table from a scenario, from a sample, or empty."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

from django.db import transaction

from soterion import limits
from soterion.documents import parse_document
from soterion.errors import Refusal
from soterion.formats.files.scene import Scene, read_scene
from soterion.formats.stored.packs import make_used_packs
from soterion.names import spelling
from soterion.packs.loading import Pack
from soterion.play.effects.unique_names import renumber_visible_first, strip_number
from soterion.play.state.ids import convert_to_ids, convert_to_names
from soterion.play.state.table import Table
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Model, Name, located, locating
from soterion.rules.schema.rulings import Rulings
from soterion.web.imaging.tiling import Made, make_picture
from soterion.web.models import Campaign
from soterion.web.storage import blobs, pack_copies, pictures, tables
from soterion.web.storage.viewer import Viewer

SAMPLES = {"demo": "adventure", "sample-fight": "sample_fight"}
"""Each sample's file name, without the .toml or .webp."""


class _Naming(Model):
    name: Name


def read_sample(sample: str, book: Book) -> tuple[Scene, Made | None]:
    """Return one of `SAMPLES`, and the picture of its map in play, if it has one. The book needs the example pack."""
    scenario, picture = (files(__package__) / f"{SAMPLES[sample]}.{ending}" for ending in ("toml", "webp"))
    scene = read_scene(parse_document(scenario.read_bytes()), book)
    return scene, make_picture(picture.read_bytes()) if picture.is_file() else None


def make_empty_scene(book: Book) -> Scene:
    return Scene("", Table(rulings=book.rulings))


@transaction.atomic
def start_table(
    scene: Scene,
    name: str | None = None,
    margin_per_damage: int | str | None = None,
    packs: Iterable[Pack] = (),
    picture: Made | None = None,
) -> Campaign:
    """Create a table from a scenario, and play the scenario's actions into its log.

    `picture` is that of the map in play, which a scenario file cannot hold.
    """
    with locating():
        title = _Naming(name=(name or "").strip() or scene.name[: limits.NAME_LENGTH] or "A new table").name
    asked = {} if margin_per_damage is None else {"margin_per_damage": margin_per_damage}
    rulings = located(lambda: scene.table.rulings.changed(asked))
    contents, own = [pack.fields() for pack in packs], scene.chosen | asked.keys()
    used = make_used_packs(contents).keep_only_rulings(Rulings.model_fields.keys() - own).remember_gone(scene.packs)
    # Make new ids: a scenario's are derived from names, and would reveal a hidden character's original name.
    table = convert_to_ids(convert_to_names(replace(scene.table, rulings=rulings, packs=used)), tables.new_salt())
    ids = {spelling(who.name): who.id for who in table.characters}
    table = replace(table, characters=renumber_visible_first(table.characters))
    if picture and table.map:
        table = replace(table, map=table.map.but(picture=blobs.digest_of(picture.content)))
    campaign = tables.create_table(title, table)
    if picture:
        pictures.store_picture(campaign.id, picture)
    blobs.store_parts(campaign.id, table)
    pack_copies.keep(campaign.id, contents)
    for number, action in enumerate(scene.actions, 1):
        with suppress(Refusal), locating(f"actions[{number}]"):  # play goes on, as in `soterion play`
            tables.act(Viewer(campaign.id), action.naming(ids), scene.packs)
        ids = _update_ids(ids, tables.open_table(campaign.id).table)
    return campaign


def _update_ids(ids: dict[str, str], table: Table) -> dict[str, str]:
    """Return the ids by name. A revealed foe may be renumbered, so keep the old name that the scenario uses."""
    stems = {who.id: strip_number(spelling(who.name)) for who in table.characters}
    renumbered = {name: key for name, key in ids.items() if stems.get(key) == strip_number(name)}
    return {spelling(who.name): who.id for who in table.characters} | renumbered
