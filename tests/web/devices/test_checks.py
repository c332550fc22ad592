"""What the other browser tests rely on."""

import pytest

from tests.support.web.accessibility import ODD_NAMES, check_accessibility
from tests.support.web.browser import sit
from tests.support.web.servers import Table


def test_a_tab_that_is_used_again_keeps_no_seat_and_no_storage(server, new_page, tabs):
    table = Table(server, ODD_NAMES)
    page = sit(new_page, table).page
    page.evaluate("localStorage.left = sessionStorage.left = 'behind'")
    assert tabs.release() == []
    assert new_page() is page
    assert page.goto(f"{server.url}/tables/{table.id}/").status == 401
    assert page.evaluate("[localStorage.left, sessionStorage.left]") == [None, None]

    page.route("**/act", lambda route: route.abort())
    assert tabs.release() == []
    assert page.is_closed()


def test_axe_finds_a_nameless_button_and_pale_text(server, new_page):
    narrator = sit(new_page, Table(server, ODD_NAMES))
    narrator.page.locator("h1").evaluate("(title) => title.after(document.createElement('button'))")
    narrator.page.locator("h1").evaluate("(title) => (title.style.cssText = 'color: #eee; background: #fff')")
    with pytest.raises(AssertionError, match="button-name") as found:
        check_accessibility(narrator)
    assert "color-contrast" in str(found.value)
