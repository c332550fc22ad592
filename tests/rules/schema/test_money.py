from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from soterion import limits
from soterion.documents import parse_document
from soterion.errors import BadInput
from soterion.rules.schema.money import Money

amounts = st.builds(Money, st.integers(0, limits.COPPER))


@pytest.mark.parametrize(
    ("copper", "forms"),
    [
        (101_010_101, ["1 platinum 1 gold 1 silver 1 drachma 1 copper"]),
        (132_751, ["1,327.51", "1.327,51", "1\u202f327,51", "1’327.51", 1327.51, Decimal("1327.510")]),
        (7_650, ["76,50", "76.5 Drachmas", "76.50\u00a0drachmae", "７６.５", 76.5]),
        (20_005, ["2 silver 5 copper", "2 SILVERS and 5 coppers", "2silver,5copper", "2 silver coins + 5 copper"]),
        (27_650, ["2 silver, 76.50 drachma"]),
        (1_327, ["1,327 copper", "1.327 copper"]),
        (200_000_000, ["2,000,000", "2.000.000", 2_000_000]),
        (138_600, ["1,386", "1,386 drachma"]),
        (210_000, ["1 silver 2,000 drachma"]),
        (120_000, ["1,200 dr", "1200dr.", "12 sp", "12s"]),
        (101_010_101, ["1 pp 1 gp 1 sp 1 dr 1 cp", "1 plat, 1g 1s 1 drach 1c"]),
        (29, [0.29, ".29"]),
    ],
)
def test_m1_amounts_are_read_as_people_write_them(copper, forms):
    assert [Money.read(form) for form in forms] == [Money(copper)] * len(forms)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1.327", "1327 or 1.327"),
        ("19.125", "19125 or 19.125"),
        ("2.000", "2000 or 2 drachma"),
        ("1,500 silver", "1500 or 1.5 silver"),
        ("2 silvr", "did you mean 'silver'"),
        *[(typed, "negative") for typed in (-1, "-1", "− 2 gold", Money(-1))],
        *[(typed, "whole copper") for typed in (19.125, "0.125", "1.5 copper")],
        *[(typed, "at most") for typed in (10**13, "1000001 platinum", "9" * 201)],
        *[(typed, "cannot read") for typed in ("", "gold", "2 silver 5", "1,23,4", "1 2", "2 gold -5 copper")],
        *[(typed, "money") for typed in (True, None, [], float("nan"), float("inf"), Decimal("1e999999999"))],
        ("2d6 gold", "unknown coin"),
        ("1e3", "unknown coin"),
        ("1½", "½"),
    ],
)
def test_what_is_unclear_or_impossible_is_not_guessed(typed, message):
    with pytest.raises(BadInput, match=message):
        Money.read(typed)


def test_m2_halves_round_up():
    assert Money(3825).times(Fraction(1, 2)) == Money(1913)
    assert Money(31051).times(Fraction(1, 2)) == Money(15526)


def test_m1_money_is_stored_as_coins_and_shown_as_drachma():
    assert (Money(27_650).write_in_coins(), str(Money()), str(Money(132_751))) == (
        "2 silver 76.50 drachma",
        "0 drachma",
        "1,327.51 drachma",
    )


@given(amounts, st.integers(0, 400))
def test_m2_rounding_equals_decimal_half_up(money, hundredths):
    rounded = (Decimal(money.copper) * hundredths / 100).quantize(1, ROUND_HALF_UP)
    assert money.times(Fraction(hundredths, 100)).copper == rounded


@given(amounts)
def test_what_is_shown_reads_back(money):
    assert Money.read(str(money)) == Money.read(money.drachma) == money


@given(amounts, amounts)
def test_paying_undoes_earning(purse, wage):
    assert purse + wage - wage == purse <= purse + wage


@given(amounts, st.integers(1, 30))
def test_a_split_is_even_and_loses_no_copper(money, ways):
    shares = money.split(ways)
    assert (len(shares), sum(shares, Money())) == (ways, money)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= Money(1)


def test_money_is_a_field_that_survives_both_kinds_of_dump():
    class Sheet(BaseModel):
        purse: Money = Money()

    sheet = Sheet(purse=276.5)
    assert sheet.model_dump_json() == '{"purse":"2 silver 76.50 drachma"}'
    assert Sheet(**sheet.model_dump()) == Sheet.model_validate_json(sheet.model_dump_json()) == sheet
    assert {"type": "string"} in Sheet.model_json_schema()["properties"]["purse"]["anyOf"]
    with pytest.raises(ValidationError, match="negative"):
        Sheet(purse=-1)


@pytest.mark.parametrize("file", ["purse = %s", '{"purse": %s}'])
def test_a_bare_number_is_as_unclear_as_a_quoted_one(file):
    def read(number):
        return Money.read(parse_document((file % number).encode())["purse"]).copper

    assert [read(number) for number in ("1.2", "1.20", "0.250", "1200.000")] == [120, 120, 25, 120_000]
    with pytest.raises(BadInput, match=r"could be 1200 or 1\.2 drachma"):
        read("1.200")
