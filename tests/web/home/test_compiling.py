"""The list of tables says when the forecast is being compiled."""

from functools import cache
from unittest.mock import Mock

from soterion.forecast import runner


def test_the_list_of_tables_shows_the_bar_while_compiling_and_never_loads_the_compiler(site, monkeypatch):
    load = Mock()
    monkeypatch.setattr(runner, "_compiler", cache(load))
    host = site.client(follow_redirects=True)
    assert ("<progress" in host.get(site.link).text, load.call_count) == (False, 0)

    compiler = runner._compiler()  # as the first forecast does
    for compiling in (True, False):
        compiler.is_compiling.return_value = compiling
        assert ("<progress" in host.get("/").text) == compiling
