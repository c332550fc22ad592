"""What the other browser tests rely on."""

import pytest

from tests.support.web.accessibility import ODD_NAMES, check_accessibility
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import Table


def test_a_tab_that_is_used_again_keeps_nothing_of_the_last_test(server, new_page, tabs):
    table = Table(server, ODD_NAMES)
    page = sit(new_page, table).page
    page.evaluate("localStorage.left = sessionStorage.left = 'behind'")
    assert tabs.release() == []
    assert new_page() is page
    assert page.goto(f"{server.url}/tables/{table.id}/").status == 401
    assert page.evaluate("[localStorage.left, sessionStorage.left]") == [None, None]

    heard = []
    page.route("**/tables/**", lambda route: route.abort())
    page.on("request", lambda request: heard.append(request.url))
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 500, "height": 500})
    page.context.set_offline(True)
    assert tabs.release() == []
    heard.clear()
    assert new_page() is page
    assert page.goto(f"{server.url}/tables/{table.id}/").status == 401
    assert (heard, page.evaluate("[innerWidth, document.documentElement.dataset.theme]")) == ([], [1280, "light"])

    page.add_init_script("window.left = 'behind'")
    assert tabs.release() == []
    assert page.is_closed()


def test_axe_finds_a_nameless_button_and_pale_text_though_the_same_text_passed_before(server, new_page):
    screen = Screen(new_page())
    screen.page.goto(server.url)
    check_accessibility(screen)
    title = screen.page.locator("header h1")
    title.evaluate("(title) => title.after(document.createElement('button'))")
    # Nearly the title's own colour, since axe takes the very same colour for text that is hidden on purpose.
    title.evaluate(
        "(it) => (it.parentElement.style.background = `color-mix(in srgb, ${getComputedStyle(it).color} 80%, grey)`)"
    )
    with pytest.raises(AssertionError, match="button-name") as found:
        check_accessibility(screen)
    assert "color-contrast" in str(found.value)
