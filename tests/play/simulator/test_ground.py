"""The simulator's lines and routes, against the engine's own geometry."""

from random import Random

import pytest

from soterion.play.simulator.building.build import build, taking_part
from soterion.play.simulator.building.starts import Cast
from soterion.play.simulator.building.surveying import to_place
from soterion.play.simulator.codes import FIRST_STANDING, NO_WAY
from soterion.play.simulator.kernel.ground.lines import OVER_OPEN_GROUND, find_line, is_clear
from soterion.play.simulator.kernel.ground.patches import count_leg, depth_at
from soterion.play.simulator.kernel.ground.routes import feet_of, find_route
from soterion.play.views.ground import find_known_terrain
from soterion.rules.schema.book import Ruleset
from soterion.space.points import path_length
from soterion.space.routes import route
from tests.support.mapped_table import BOOK, Field
from tests.support.random_fights import some_ground, some_walls


@pytest.mark.parametrize("seed", range(6))
def test_sight_and_the_length_of_routes_agree_with_the_engine(seed):
    random = Random(seed)
    table = Field(ground={"width_ft": 100, "height_ft": 100} | some_walls(random)).table
    cast = Cast(taking_part(table), {"party": FIRST_STANDING, "foes": FIRST_STANDING})
    arena, plan = build(table, Ruleset(BOOK, table.rulings), cast).arena, table.map
    for _ in range(40):
        start, end = ((random.randint(0, 80) * 1.25, random.randint(0, 80) * 1.25) for _ in range(2))
        assert is_clear(arena, to_place(start), to_place(end), 0) != plan.barriers.blocks(start, end)
        way = route(start, [end], plan.layout.value.indexed, 100, 100)
        feet = min(NO_WAY, feet_of(arena, find_route(arena, to_place(start), to_place(end))))
        assert feet == pytest.approx(NO_WAY if way is None else path_length((start, *way)), abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_the_feet_that_a_leg_counts_agree_with_the_engine(seed):
    random = Random(seed)
    table = Field(ground={"width_ft": 100, "height_ft": 100, "ground": some_ground(random)}).table
    rules, cast = (
        Ruleset(BOOK, table.rulings),
        Cast(taking_part(table), {"party": FIRST_STANDING, "foes": FIRST_STANDING}),
    )
    arena, terrain = build(table, rules, cast).arena, find_known_terrain(table.map, rules, narrator=True)
    for _ in range(200):
        start, end = ((random.randint(0, 20) * 5, random.randint(0, 20) * 5) for _ in range(2))
        assert depth_at(arena, to_place(end)) == terrain.find_depth(end)
        feet = count_leg(arena, to_place(start), to_place(end))
        if feet < NO_WAY and not terrain.find_depth(end):
            assert feet == pytest.approx(terrain.count_safe_feet(start, end))


@pytest.mark.parametrize("feet", [100, 1_000])
def test_a_short_line_is_taken_for_open_ground_only_where_nothing_is_in_its_way(feet):
    random, found = Random(feet), 0
    ground = {"width_ft": feet, "height_ft": 100, "ground": some_ground(random)} | some_walls(random)
    table = Field(ground=ground).table
    rules = Ruleset(BOOK, table.rulings)
    arena = build(table, rules, Cast(taking_part(table), {"party": FIRST_STANDING, "foes": FIRST_STANDING})).arena
    terrain = find_known_terrain(table.map, rules, narrator=True)
    for _ in range(600):
        start = random.randint(0, 40) * 2.5, random.randint(0, 40) * 2.5
        end = tuple(min(100, max(0, each + random.randint(-4, 4) * 2.5)) for each in start)
        if find_line(arena, to_place(start), to_place(end)) == OVER_OPEN_GROUND:
            found += 1
            assert not table.map.barriers.blocks(start, end)
            counted = feet_of(arena, find_route(arena, to_place(start), to_place(end)))
            assert counted == pytest.approx(terrain.count_safe_feet(start, end), abs=1e-6)
    assert 0 < found < 600
