"""How long the links that open every table stay good."""

import httpx

from tests.support.web.servers import DIRECT, Server, sql

DAY = 24 * 3600


def test_a_link_that_serve_printed_runs_out_after_30_days_and_one_that_was_asked_for_stays(tmp_path):
    with Server(tmp_path) as server:
        recent = server.link
        old, asked_for = (server.answer("table", "link", "--port", server.port)["link"] for _ in range(2))
    # As if the first had been printed 29 days ago, and the second 31.
    sql(server, f"UPDATE web_key SET expires = (SELECT expires FROM web_key WHERE id = 1) - {31 * DAY} WHERE id = 2")
    sql(server, f"UPDATE web_key SET expires = expires - {29 * DAY} WHERE id = 1")
    with server, httpx.Client(timeout=30, **DIRECT) as client:
        statuses = [client.get(link).status_code for link in (server.link, recent, old, asked_for)]
    assert statuses == [302, 302, 401, 302]
    assert sql(server, "SELECT id FROM web_key WHERE expires IS NULL") == [(3,)]
