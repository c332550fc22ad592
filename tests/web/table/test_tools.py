"""The toolbar and the empty table offer only what can be done now."""

import re

from tests.support.web.servers import Table


def test_the_main_button_is_the_next_step(site):
    table = Table(site, {"characters": [{"name": "Stray", "side": "foes", "tier": "easy"}]})
    table.play("dismiss", targets=["Stray"])
    narrator = table.browser()

    def main_buttons():
        page = narrator.get(f"/tables/{table.id}/").text
        return re.findall(r'<button[^>]*class="primary"[^>]*>\s*(.*?)\s*</button>', page, re.DOTALL)

    assert main_buttons() == ["Add a hero"]
    table.play("join", characters=[{"name": "Ann"}])
    assert main_buttons() == ["Add somebody"]
    table.play("add-scene", name="Mill")
    table.play("join", characters=[{"name": "Orc", "side": "foes", "tier": "easy", "hidden": True}])
    assert main_buttons() == ["Open a scene"]
    table.play("reveal", target="Orc")
    assert main_buttons() == ["Start a fight"]
    table.play("damage", target="Orc", amount=500)
    assert main_buttons() == []
