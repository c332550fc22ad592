"""The Content tab."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.utils.html import strip_tags
from playwright.sync_api import expect

from soterion.documents import format_document
from soterion.packs import editing
from soterion.packs.ability_templates import patterns
from soterion.packs.loading import Pack, book_with, example_pack, open_book, open_pack
from soterion.web.content.forms import make_form
from soterion.web.content.labels import KINDS, list_offers
from tests.support.web.browser import sit
from tests.support.web.markup import list_fields, read_text
from tests.support.web.pages import open_page
from tests.support.web.servers import Table

SCENE = {"name": "Fen", "characters": [{"name": "Ann"}, {"name": "Orc", "side": "foes", "health_pool": 40}]}
ODD = '<img src=x onerror="alert(1)"> {{ 7 }}'
BLOCK = (Path(__file__).parents[3] / "examples" / "stat-block.txt").read_text("utf-8")


def upload(table, fields):
    file = {"file": ("pack.toml", format_document(fields, as_json=False))}
    assert table.browser().post(f"/tables/{table.id}/packs", files=file).status_code == 204


def own_book(table, folder, *beneath):
    file = folder / "own.toml"
    file.write_text(table.browser().get(f"/tables/{table.id}/packs?name=Fen (own content)").text, "utf-8")
    return open_book([*beneath, file])


def sent_for(part):
    """What a browser sends for a drawn form that nobody has touched."""
    if part["control"] == "record":
        return {name: text for each in part["members"] for name, text in sent_for(each).items()}
    if part["control"] != "rows":
        return {part["path"]: part["text"]}
    kinds = {f"{part['path']}.{at}.row": row["kind"] for at, row in enumerate(part["rows"])}
    return kinds | sent_for({"control": "record", "members": part["rows"]})


@pytest.mark.parametrize("section", KINDS)
def test_each_entry_comes_back_from_its_form_unchanged(section):
    book, form, pack = book_with([example_pack()]), make_form(section), Pack("Own", {}, "Own")
    offered, before = list_offers(book), editing.entries(book, section)
    for entry in before.values():
        drawn = form.part(form.draft(editing.dump_entry(entry, book), offered), "entry", offered)
        typed = form.value(form.read(sent_for(drawn), "entry"))
        pack = editing.put_entry(pack, section, typed | ({"rule": entry.rule} if entry.rule else {}), book, entry)
    after = book_with([example_pack(), pack])
    assert before
    for key, entry in before.items():
        again = editing.entries(after, section)[key]
        assert again.pack == "Own"
        if section == "skills" and entry.limit:
            again = again.but(limit=again.limit.but(origin=entry.limit.origin))
        if section != "creatures":
            assert again.but(pack=entry.pack, origin=entry.origin, offered=entry.offered) == entry
    assert editing.creatures(after) == editing.creatures(book)


def test_patterns_have_odds_and_mistakes_are_told_in_plain_words(site):
    table, book = Table(site, SCENE), book_with([])
    browser, base, offered = table.browser(), f"/tables/{table.id}/content", list_offers(book)
    version = re.search(r'name="shown.version" value="(\w+)"', browser.get(f"{base}/entry").text)[1]

    def post(route, kind, fields, **changes):
        form = make_form(kind)
        sent = sent_for(form.part(form.draft({"name": "Odd"} | fields, offered), "entry", offered))
        sent |= {"kind": kind, "shown.version": version} | changes
        answer = browser.post(f"{base}/{route}", data=sent, headers={"HX-Request": "true"})
        return answer.status_code, " ".join(unescape(strip_tags(answer.text)).split())

    told = {name: post("preview", "abilities", fields, user="hard")[1] for name, fields in patterns(book).items()}
    assert all("These odds are exact" in text for text in told.values()), told
    assert "Expected healing 9.0" in told["Healing"]  # 2 × 4.5
    assert "Blessed 100%" in told["Blessing"]

    deep = [{"heal": "1"}]
    for _ in range(4):
        deep = [{"check": "spot", "success": deep}]
    blank = {"entry.steps.0.attack": ""}
    for kind, fields, changes, words in (
        ("abilities", {}, {}, "Odd needs steps or bonuses"),
        ("abilities", {"steps": deep}, {}, "Odd has steps nested more than 4 deep"),
        ("abilities", patterns(book)["Bolt"], blank, "Odd: Steps: step 1: Skill is missing"),
        ("gear", {"bonuses": {"spot": 1, "x": 2}}, {"entry.bonuses.1.key": "Spot"}, "Odd: Bonuses: Spot is there"),
        ("gear", {"price": "lots"}, {}, "Odd: Price: "),
        ("gear", {"name": "-"}, {}, "-: "),
        ("gear", {"name": "St. Odd: a", "bonuses": {"luck": 1}}, {}, "St. Odd: a: bonuses: unknown bonus 'luck'"),
        ("classes", {"levels": {"0": {}}}, {}, "Odd: Levels: level 1: Level must "),
        ("skills", {}, {}, "Odd needs an attribute"),
        ("creatures", {"skills": {"tunnelling": 3}}, {}, "Odd: skills: unknown skill 'tunnelling'"),
    ):
        status, text = post("entry", kind, fields, **changes)
        assert (status, text[: len(words)]) == (422, words), text
    assert table.log() == []
    assert table.browser("Ann").get(base).status_code == 401


def test_a_blast_is_made_from_its_pattern_used_and_taken_to_another_table(server, new_page, tmp_path):
    table = Table(server, SCENE)
    page = sit(new_page, table, at="content").page
    page.get_by_role("link", name="Blast").click()
    page.get_by_label("Name", exact=True).fill(ODD)
    page.get_by_role("button", name="Remove halved by 1").click()
    expect(page.get_by_role("button", name="+ Halved by")).to_be_focused()
    page.get_by_label("Damage", exact=True).fill("3d")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".refusal")).to_contain_text(f"{ODD}: Steps: step 1: Damage:")
    assert table.log() == []

    page.get_by_label("Damage", exact=True).fill("3d8")
    page.get_by_role("button", name="+ Lay a condition").click()
    page.get_by_label("Condition", exact=True).fill("prune")
    expect(page.locator("#preview")).to_contain_text("step 2: unknown condition 'prune'; did you mean 'prone'?")
    page.get_by_label("Condition", exact=True).fill("Prone")
    page.get_by_role("button", name="Move step 2 up").click()
    expect(page.locator("#sentence")).to_contain_text(
        "the target gains the condition Prone, then the target takes 3d8 damage."
    )
    page.get_by_label("Used on").select_option(label="Orc")
    expect(page.locator("#outlook")).to_contain_text("Expected damage 13.5")  # 3 × 4.5
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entries strong")).to_have_text(ODD)
    assert [line["text"] for each in table.log("Ann") for line in each["lines"]] == []
    assert table.log()[-1]["lines"][-1]["text"] == f"Saved: {ODD}"

    table.play("edit", target="Ann", set={"abilities": [ODD], "pools": {"mana": 4}})
    used = table.play("use", actor="Ann", ability=ODD, targets=["Orc"], dice=[1, 2, 8])
    assert used["damage"] == 11
    page.reload()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".refusal")).to_contain_text(f"{ODD} is used by Ann.")
    assert [each.name for each in own_book(table, tmp_path).abilities.values()] == [ODD]
    assert server.run("pack", "check", tmp_path / "own.toml").returncode == 0
    other = Table(server, SCENE | {"name": "Moor"})
    upload(other, open_pack(tmp_path / "own.toml").fields())
    other.play("edit", target="Ann", set={"abilities": [ODD]})
    page.get_by_role("button", name="Overrule").click()
    expect(page.locator("#entries")).to_contain_text("No abilities yet")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".entries strong")).to_have_text(ODD)


def test_entries_of_other_packs_are_copied_changed_and_restored_and_a_stale_form_waits(site, tmp_path):
    table = Table(site, SCENE)
    narrator = table.browser()

    def visit(address):
        return open_page(narrator, f"/tables/{table.id}/content{address}")

    def describe_watchful(listing):
        (row,) = (each for each in listing.find(".entries")[0] if read_text(each).startswith("Watchful"))
        return read_text(row)

    content = open_page(narrator, f"/tables/{table.id}/").follow("Prepare").follow("Content")
    copy = content.follow("Conditions").follow("Copy Prone")
    assert "is taken by Dazed" in copy.press("Save", {"entry.name": "dazed"}).text(".refusal")
    assert "Saved Tripped." in copy.press("Save", {"entry.name": "Tripped"}).text("#entries")

    upload(table, example_pack().fields())  # it now lies over the table's own
    (example := tmp_path / "example.toml").write_text(format_document(example_pack().fields(), as_json=False), "utf-8")
    book = book_with([example_pack()])
    for kind, key in (("classes", "hedge-witch"), ("gear", "healing-draught"), ("abilities", "hail-lance")):
        assert "saved=" in visit(f"/entry?kind={kind}&key={key}").press("Save").url
        saved = editing.entries(own_book(table, tmp_path, example), kind)[key]
        assert saved == editing.entries(book, kind)[key].but(pack="Fen (own content)", offered=saved.offered)

    stale = visit("/entry?kind=abilities&key=watchful")
    assert "saved=" in stale.press("Save", {"entry.bonuses.0.value": "9"}).url
    (form,) = stale.find("#content")
    (remove,) = stale.named("button", "Remove bonus 2")
    sent = dict(list_fields(form))
    rows = stale.post(form.get("data-fields"), sent | {"change": remove.get("data-change")})
    sent = {name: text for name, text in sent.items() if not name.startswith("entry.")} | dict(list_fields(rows.root))
    assert stale.post(form.get("data-preview"), sent).text("#sentence") == "Gives +2 to initiative."
    refused = stale.post(form.get("action"), sent)
    assert "changed since you opened it" in refused.text(".refusal")
    assert refused.root.find(".//button[@data-overrule]") is not None
    assert own_book(table, tmp_path, example).abilities["watchful"].bonuses == {"initiative": 9, "spot": 2}
    listing = stale.post(form.get("action"), sent | {"force": "true"})
    assert "Gives +2 to initiative." in describe_watchful(listing)
    listing.press("Restore Watchful")
    assert "Gives +2 to initiative, +2 to Spot." in describe_watchful(visit("?kind=abilities"))

    typed = {"entry.name": "Trip", "entry.steps.0.failure.0.condition": "Tripped"}
    assert "saved=" in visit("/entry?kind=abilities&pattern=On a hit").press("Save", typed).url
    refused = visit("?kind=conditions").press("Delete Tripped")
    assert refused.text(".refusal") == "Tripped is used by Trip. Take it out of Trip first."


def test_stat_blocks_become_creatures_in_one_entry(server, new_page, tmp_path):
    table = Table(server, SCENE)
    page = sit(new_page, table, at="content?kind=creatures").page
    page.get_by_role("link", name="Paste stat blocks").click()
    page.get_by_label("Text").fill(f"{BLOCK}\nMire Rat\nSize: SmallHealth Pool: 6Attacks: Bite (DV 2)")
    page.get_by_role("button", name="Read").click()
    expect(page.locator(".block-read").first).to_contain_text("Kept as notes Jog: 20 ft")
    page.get_by_label("Attack skill").first.fill("8")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".refusal")).to_have_text("Mire Rat: Attack skill is missing")
    page.get_by_label("Attack skill").last.fill("3")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entries strong")).to_have_text(["Mire Rat", "Reed Stalker"])
    assert len(table.log()) == 1
    read = editing.creatures(own_book(table, tmp_path))
    assert [(each.health_pool, each.skills) for each in read] == [(34, {"natural": 8}), (6, {"natural": 3})]
    assert "saved=" in open_page(table.browser(), page.url).follow("Edit Reed Stalker").press("Save").url
    assert editing.creatures(own_book(table, tmp_path)) == read
