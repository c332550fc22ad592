"""A character's derived numbers."""

from dataclasses import replace

from soterion import Game
from soterion.formats.summary import summary
from soterion.packs.loading import built_in
from soterion.rules.schema.book import Ruleset


def test_wounds_change_nothing_but_the_vitals():
    """A seat's sheet is drawn as if unhurt, which holds only while this does."""
    game = Game([{"name": "Ann", "skills": {"axes": 8, "defense": 5}, "weapons": ["mace"], "armor": ["leather"]}])
    who, rules = game.characters["Ann"].numbers.sheet, Ruleset(built_in())
    well, hurt = summary(who, rules), summary(who.having(wounds=99, nonlethal=3, core_wounds=4), rules)
    assert hurt.vitals != well.vitals
    assert replace(hurt, who=who, vitals=well.vitals) == well
