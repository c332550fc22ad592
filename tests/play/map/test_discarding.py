from soterion.errors import Forbidden
from tests.support.mapped_table import Field


def test_a_player_throws_away_a_burning_torch_and_keeps_the_others():
    field = Field({"gear": [{"name": "torch", "quantity": 3}]})
    field.play("light", "Ann", actor="Ann")
    (burning,) = (each for each in field.table[field.id("Ann")].gear if each.lit)
    field.play("discard", "Ann", actor="Ann", item=burning.id)
    assert [(each.quantity, each.lit) for each in field.table[field.id("Ann")].gear] == [(2, False)]
    field.refuses("only 2", "discard", "Ann", actor="Ann", item="torch", quantity=3)
    field.refuses(None, "discard", "Ann", Forbidden, actor="Ogre", item="torch")
