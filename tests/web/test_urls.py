import re
from importlib.resources import files


def test_every_route_names_a_view_that_exists():
    """They are loaded only when asked for, so no other check would miss one."""
    web = files("soterion.web")
    named = re.findall(r'_view\("(\w+)\.(\w+)"\)', (web / "urls.py").read_text("utf-8"))
    assert len(named) > 50
    assert [pair for pair in named if f"\ndef {pair[1]}(" not in (web / f"views/{pair[0]}.py").read_text("utf-8")] == []
