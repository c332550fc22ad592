from enum import Enum
from typing import Literal, get_args, get_origin

from soterion.rules.schema.ruling_words import WORDINGS, typed
from soterion.rules.schema.rulings import Rulings


def test_every_choice_of_every_ruling_has_words():
    for name, field in Rulings.model_fields.items():
        kind = field.annotation
        values = get_args(kind) if get_origin(kind) is Literal else (True, False) if kind is bool else ()
        values = tuple(kind) if isinstance(field.default, Enum) else values
        assert set(WORDINGS[name].choices) == set(map(typed, values))
    assert len({each.label for each in WORDINGS.values()}) == len(WORDINGS)


def test_a_value_as_a_form_shows_it_reads_back_the_same():
    rulings = Rulings(modifier_table={0: -2, 9: 0}, resale_share="1/3", first_aid_difficulty="heroic")
    assert Rulings.model_validate({name: typed(value) for name, value in rulings}) == rulings
