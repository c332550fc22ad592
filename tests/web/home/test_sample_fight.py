from tests.support.web.servers import Table


def test_the_sample_fight_opens_on_a_map_with_the_gang_in_sight_and_the_toll_house_unseen(site):
    table = Table.existing(site, site.answer("table", "create", "--sample-fight"))
    seen = table.get(player="Wick")
    assert {"Tollman", "Bruiser 1", "Bruiser 2"} <= {name for name, who in seen["characters"].items() if who["at"]}
    # From the ford, the party sees the house's west and south sides, and nothing of the wall inside it.
    inner_wall = [[65, 5], [65, 15]]
    assert [[50, 5], [50, 25]] in seen["map"]["walls"]
    assert not any(start[0] == end[0] == 65 for start, end in seen["map"]["walls"])

    table.play("move", "Wick", actor="Wick", to=[57.5, 27.5])
    table.play("door", "Wick", actor="Wick", door="Toll house door", open=True)
    table.play("move", "Wick", actor="Wick", to=[57.5, 20])
    assert inner_wall in table.get(player="Wick")["map"]["walls"]
