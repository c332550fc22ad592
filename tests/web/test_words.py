"""Screens use a player's words, show where a number comes from, and say what to do when they are empty."""

import re
from contextlib import closing
from html import unescape
from pathlib import Path

import soterion
from soterion.formats.reports.reference import records
from soterion.packs.loading import built_in
from soterion.play.actions import ACTIONS
from soterion.web.content.labels import KINDS
from soterion.web.navigation import PAGES
from tests.support.examples import EXAMPLE_PACK
from tests.support.web.servers import Table

SOURCE = Path(soterion.__file__).parent
JARGON = re.compile(
    r"(?i:in the wings|as usual)|\bWorse\b"
    r"|\b(?!A4)[ACDEFGHMSTW]\d\d?\b|book\*"  # a rule's code; A4 is paper
    r"|\b[a-z]+_[a-z_]+\b|`"  # a field's name
    r"|^[A-Z][a-z ]+ (?:ft|lb)$"  # and one with its underscores taken out
)
FIGHT = {
    "characters": [
        {
            "name": "Ann",
            "attributes": {"agility": 14},
            "skills": {"bow": 4},
            "weapons": ["short bow"],
            "armor": ["leather"],
            "purse": 90,
        },
        {"name": "Orc", "side": "foes", "tier": "hard"},
    ],
    "actions": [{"do": "start-fight", "dice": [8, 1]}, {"do": "attack", "actor": "Ann", "target": "Orc"}],
}


def list_words(html):
    """Return each piece of text that a page shows or speaks."""
    html = re.sub(r"(?s)<(head|textarea)\b.*?</\1>", "", html)
    said = re.findall(r'\s(?:aria-label|title|placeholder|label|legend|blank|hint|text)="([^"]*)"', html)
    return [" ".join(unescape(each).split()) for each in (*re.split(r"<[^>]*>", html), *said)]


def find_jargon(pages):
    return {words: where for where, html in pages.items() for words in list_words(html) if JARGON.search(words)}


def test_no_template_has_jargon():
    templates = {str(each): each.read_text("utf-8") for each in SOURCE.glob("web/**/*.html")}
    assert len(templates) > 100
    assert find_jargon({name: re.sub(r"(?s)\{([{%#]).*?[}%#]\}", "", html) for name, html in templates.items()}) == {}
    assert len(find_jargon({"": '<b>ruling F2</b><i>Range ft</i><input placeholder="As usual">at_risk'})) == 4


def test_no_page_or_generated_form_has_jargon(site):
    table = Table(site, FIGHT, "--pack", EXAMPLE_PACK)
    addresses = [page.route for page in PAGES if page.route != "table"]
    addresses += ["", "odds", "character?name=Ann", "edit?name=Ann", "shop?name=Ann", "level?name=Ann"]
    addresses += [f"form?do={word}&actor=Ann" for word, kind in ACTIONS.items() if kind.has_form]
    addresses += [f"form?do=check&actor=Ann&skill={skill}" for skill in ("climb", "disguise", "craft/baker")]
    addresses += [f"content/entry?kind={kind}" for kind in KINDS] + ["content/entry?kind=abilities&pattern=Blast"]
    with closing(table.browser()) as browser:
        pages = {each: browser.get(f"/tables/{table.id}/{each}").raise_for_status().text for each in addresses}
    assert find_jargon(pages) == {}


def test_an_origin_opens_its_rule_as_this_table_plays_it(site):
    table = Table(site, FIGHT)
    table.play("set-rulings", rulings={"margin_per_damage": 7})
    with closing(table.browser("Ann")) as phone:
        page = unescape(phone.get(f"/play/{table.id}/").text)
        # An attribute's modifier is a ruling, and is marked as one before any tap.
        tag = re.search(r'(?s)data-rule="(rule=C2&origin=ruling)".*?class="origin ruling">ruling<', page)
        assert "Attribute modifiers" in list_words(phone.get(f"/play/{table.id}/rule?{tag[1]}").text)
        damage = list_words(phone.get(f"/play/{table.id}/rule?rule=F4&origin=book").text)
        assert {"The book says so.", "Attacks and damage", "Margin per damage", "Set to", "7"} <= set(damage)
        assert "7" not in list_words(phone.get("/rule?rule=F4&origin=nonsense").raise_for_status().text)


def test_every_rule_that_a_number_cites_can_be_shown(site):
    from soterion.web.rules.origins import find_rule  # its views need Django to be set up

    files = [*SOURCE.glob("rules/**/*.py"), *SOURCE.glob("play/**/*.py"), *SOURCE.glob("web/**/*.html")]
    cited = {code for each in files for code in re.findall(r'"([A-Z]\d\d?)"', each.read_text("utf-8"))}
    assert {"C2", "F4"} <= cited
    reference = records(built_in())
    assert [code for code in sorted(cited) if not find_rule(reference, code)] == []


def test_an_empty_screens_main_button_does_the_next_thing(site):
    table = Table.existing(site, site.answer("table", "create"))
    base = f"/tables/{table.id}/"
    with closing(table.browser()) as browser:

        def read_next_step(address):
            """Return the address of the first main button, or of its form, after the words on what to do."""
            after = browser.get(base + address).text.partition('class="next-step"')[2]
            before, button = re.match(r'(?s)(.*?)(<(?:a|button)[^>]*class="[^"]*primary[^>]*>)', after).groups()
            own = re.findall(r'(?:href|data-open)="([^"]+)"', button)
            return unescape((own or re.findall(r'action="([^"]+)"', before))[-1])

        leads_to = {"people": "Attitude", "content": "New ability", "journal": "Markdown"}
        leads_to |= {"seats": "Make a character", "forecast/results": "Make a character"}
        for address, words in leads_to.items():
            assert words in browser.get(read_next_step(address)).text, address
        table.play("join", characters=[{"name": "Ann"}])
        assert "characters.0.encounter" in browser.get(read_next_step("forecast/results")).text
        for address in ("prepare", "maps"):
            browser.post(read_next_step(address), data={"name": "Mill"}).raise_for_status()
            assert "next-step" not in browser.get(base + address).text
