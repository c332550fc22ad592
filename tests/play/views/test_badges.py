"""Each character's color and emblem."""

import re
from importlib.resources import files

from soterion.play.views.badges import COLORS, choose_badge, choose_party_badges, find_badge
from soterion.rules.characters.character import Character

PARTY = [Character(name=name, id=f"c{at:012}") for at, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed", "Flo"])]


def badges(everyone):
    return [find_badge(each, choose_party_badges(everyone)) for each in everyone if not each.hidden]


def test_six_of_the_party_differ_and_a_newcomer_or_a_new_name_changes_nobody():
    whole = badges(PARTY)
    assert len({each.color for each in whole}) == len({each.emblem for each in whole}) == 6
    for count in range(1, 6):
        assert badges(PARTY[:count]) == whole[:count]
    assert badges([PARTY[0].but(name="Alba"), *PARTY[1:]]) == whole


def test_those_who_are_hidden_change_no_badge():
    assert badges([*(each.but(hidden=True) for each in PARTY[:3]), *PARTY[3:]]) == badges(PARTY[3:])


def test_a_heros_emblem_shows_the_best_skill_that_is_not_taken_and_a_foes_shows_none():
    archer = {"first-aid": 4, "bow": 9}
    assert [each.emblem for each in badges([it.but(skills=archer) for it in PARTY[:2]])] == ["bow-arrow", "heart-pulse"]
    foe = PARTY[0].but(side="foes")
    assert badges([foe.but(skills=archer)]) == badges([foe])


def test_numbered_foes_share_an_emblem_and_differ_in_color_and_number():
    orcs = [choose_badge(f"id{number}", f"Orc {number}", "foe") for number in range(1, 7)]
    assert [each.number for each in orcs] == list("123456")
    assert (len({each.emblem for each in orcs}), len({each.color for each in orcs})) == (1, 6)


def contrast_with_white(color):
    """By the formula of WCAG 2."""
    parts = [each / 255 for each in bytes.fromhex(color)]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts)
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


def test_every_color_has_a_style_on_which_white_can_be_read():
    styles = (files("soterion.web") / "characters/styles/portraits.css").read_text("utf-8")
    for group, count in COLORS.items():
        colors = set(re.findall(rf'\[data-side="{group}"\][^}}]*--side: #(\w+)', styles))
        assert len(colors) == count
        assert min(map(contrast_with_white, colors)) >= 4.5
