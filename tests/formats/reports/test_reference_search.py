import pytest

from soterion.formats.reports.reference_search import search
from soterion.packs.loading import built_in
from soterion.rules.schema.enums import Origin


@pytest.mark.parametrize("broad", [False, True])
@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Traps", "Disable Device check"),
        ("armour", "lowers the damage"),
        ("surprised", "Cognizance check against 25"),
        ("how does poison work?", "Health check"),
        ("bleeding", "First Aid stops"),
        ("initiative", "1d8 plus the Agility modifier"),
        ("fumble", "Three 2s"),
        ("grappling", "16 a lock"),
        ("dying", "Below 0 Core"),
        ("healing", "8 hours"),
        ("money", "worth 100"),
        ("F13", "Cognizance"),
    ],
)
def test_a_common_word_finds_its_rule_first(words, told, broad):
    first = search(built_in(), words, broad=broad)[:2]
    assert any(told in fact.value for record in first for fact in record.facts)


def test_a_topic_follows_the_tables_rulings_and_brings_them_with_it():
    book = built_in().but(rulings=built_in().rulings.changed({"initiative_dice": "2d6"}))
    topic, *others = search(book, "turn order")
    assert [(fact.value[:3], fact.origin) for fact in topic.facts[:2]] == [
        ("2d6", Origin.TABLE),
        ("8 s", Origin.DERIVED),
    ]
    assert ("initiative_ties", "Ties in initiative") in [(each.id, each.name) for each in others]
