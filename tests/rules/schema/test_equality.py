"""Records are equal when their kind and their fields are."""

from functools import cached_property

from soterion.rules.schema.fields import Model


class Square(Model):
    side: int

    @cached_property
    def area(self):
        return self.side**2


class Tile(Square):
    pass


def test_a_cached_property_does_not_count():
    asked, fresh = Square(side=3), Square(side=3)
    assert asked.area == 9
    assert (asked == fresh, fresh == asked, hash(asked) == hash(fresh)) == (True, True, True)
    assert asked != Square(side=4)


def test_another_kind_with_the_same_fields_differs():
    assert Square(side=3) not in (Tile(side=3), {"side": 3}, Square(side=4))
