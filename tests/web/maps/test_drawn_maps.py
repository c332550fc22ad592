from pathlib import Path

from tests.support.web.servers import Table
from tests.support.web.uploads import SCENE, add_map, map_on, send_file

CELLAR = (Path(__file__).parents[3] / "examples/cellar.json").read_bytes()


def test_a_one_page_dungeon_is_uploaded_under_its_title_and_a_damaged_one_is_refused(site):
    table = Table(site, SCENE)
    narrator = table.browser()
    refused = send_file(narrator, f"/tables/{table.id}/maps/upload", CELLAR[:200], "cellar.json")
    assert (refused.status_code, "cut short" in refused.text) == (422, True)
    page = add_map(table, narrator, CELLAR, "cellar.json")
    assert map_on(narrator, page)["size"] == [50, 40]
    assert "The Miller&#x27;s Cellar" in narrator.get(page).text


def test_one_undo_takes_back_a_drawing_with_the_growth_that_it_caused(site):
    table = Table(site, SCENE)
    narrator = table.browser()
    page = f"{add_map(table, narrator, CELLAR, 'cellar.json').partition('=')[0]}={table.play('generate-map')['map']}"
    before = map_on(narrator, page)
    table.play("draw-map", map="Dungeon", floors=[[[400, 400], [420, 400], [420, 420], [400, 420]]])
    assert map_on(narrator, page)["size"] == [425, 425]
    table.play("undo")
    assert map_on(narrator, page) == before
