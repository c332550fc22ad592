import pytest

from tests.support.web.chromium import WITHOUT_PIXELS, open_chromium, start_playwright
from tests.support.web.servers import LAPTOP, Server, server_on
from tests.support.web.site import Site
from tests.support.web.tabs import WITHOUT_ADVICE, WITHOUT_FORECAST, Tabs


@pytest.fixture(scope="session")
def playwright():
    with start_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    with open_chromium(playwright, *WITHOUT_PIXELS) as browser:
        yield browser


@pytest.fixture(scope="session")
def tabs(chromium):
    return Tabs(chromium)


@pytest.fixture
def new_page(tabs, request):
    """Opens pages that share no cookies, and fails the test if a script or the content security policy complains."""

    def open_page(device=LAPTOP, *, advice=False, **options):
        scripts = [] if advice else [WITHOUT_ADVICE]
        if not (advice or request.node.get_closest_marker("forecast_panel")):
            scripts.append(WITHOUT_FORECAST)
        return tabs.open(device | options, scripts)

    yield open_page
    assert tabs.release() == []


@pytest.fixture
def new_drawn_page(playwright):
    """The same, in a Chromium of the test's own that can take screenshots."""
    with open_chromium(playwright) as browser:
        tabs = Tabs(browser)
        yield lambda device: tabs.open(device, [WITHOUT_ADVICE, WITHOUT_FORECAST])
        assert tabs.release() == []


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The web table in this process: the first choice for testing a view. Each test makes its own table."""
    return Site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server for browsers and streams, shared by all tests that do not stop it."""
    with Server(tmp_path_factory.mktemp("tables")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "tables") as running:
        yield running


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory):
    with server_on("postgres", tmp_path_factory.mktemp("tables")) as made, made:
        yield made


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with server_on("sqlite", tmp_path_factory.mktemp("tables")) as made, made:
        yield made


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def each_server(request):
    """Both servers stay up, since pytest would otherwise restart one whenever the database changes."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(params=["sqlite", "postgres"])
def with_workers(request, tmp_path):
    """A server that is not yet started. On PostgreSQL it has two workers."""
    with server_on(request.param, tmp_path / "tables") as made:
        yield made


@pytest.fixture
def unstarted(with_workers):
    """A server of one process on each database, not yet started."""
    with_workers.flags = ()
    return with_workers
