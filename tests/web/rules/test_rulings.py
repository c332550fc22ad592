"""The Rulings tab."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import Table


def last_lines(table):
    return [line["text"] for line in table.log()[-1]["lines"]]


def test_edits_are_saved_together_and_outlast_changes_from_elsewhere(server, new_page):
    table = Table(server, {"characters": [{"name": "Ann"}]})
    page = sit(new_page, table, at="rulings").page
    labels = ("Margin per damage", "Attribute modifiers", "Point of death", "Gap for Spin Attack")
    # Searching this long page for a label is slow, so each is looked up once.
    margin, modifiers, death, gap = (page.locator(f"#{page.get_by_label(it).get_attribute('id')}") for it in labels)
    status = page.locator("#save-status")

    margin.fill(" ")
    modifiers.fill("0:-1,12:5")
    death.select_option(label="beyond minus the Health score")
    modifiers.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("Margin per damage")
    expect(status).to_have_text("Not saved: Attribute modifiers; Margin per damage; Point of death")
    margin.fill("2")
    table.play("set-rulings", rulings={"spin_attack_gap": 5, "margin_per_damage": 4})
    expect(gap).to_have_value("5")
    expect(page.locator(".warning:visible").nth(1)).to_have_text("Not saved. In play: 4")
    expect(margin).to_have_value("2")
    expect(margin).to_be_focused()

    page.get_by_role("button", name="Save").dblclick()
    expect(status).to_have_text("Saved.")
    expect(modifiers).to_have_value("0=-1, 12=5")
    expect(page.locator(".refusal, .warning:visible")).to_have_count(0)
    assert len(table.log()) == 2
    assert last_lines(table) == [
        "Ruling on attribute modifiers: the formula → −1 from 0, +5 from 12",
        "Ruling on margin per damage: 4 → 2",
        "Ruling on the point of death: at minus the Health score → beyond minus the Health score",
    ]
    table.play("undo")
    for field, value in ((margin, "4"), (modifiers, ""), (death, "reaching")):
        expect(field).to_have_value(value)
    expect(status).to_be_empty()

    table.play("set-rulings", rulings={"modifier_table": "0=1"})
    expect(modifiers).to_have_value("0=1")
    modifiers.fill("")
    modifiers.press("Enter")
    expect(status).to_have_text("Saved.")
    assert last_lines(table) == ["Ruling on attribute modifiers: +1 from 0 → the formula"]
    gap.fill("6")
    expect(status).to_have_text("Not saved: Gap for Spin Attack")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    expect(gap).to_have_value("6")
