import gc
import re

import pytest
from hypothesis import HealthCheck, settings

import tests.support.whole_run  # noqa: F401 (it makes its folder before the workers start)

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# --quick leaves out the tests that use one of these fixtures or helpers, and those whose ids match.
NEED_A_PROCESS = {
    "server",
    "own_server",
    "each_server",
    "with_workers",
    "chromium",
    "find_server",
    "Server",
    "server_on",
}
SLOW_NAMES = r"""
    forecast advi[cs]e balance pdf the_last_fight test_platforms test_installing test_behind_a_proxy past_a_limit\[
    examples_in_the_help first_action a_new_action_needs test_stateful evening_with_secrets example_evening_ends
    amending_gives any_value_in_an_action test_secrets\.py exploring_a_dungeon_tells test_a_maze against_every_suit
    reads_back_from_its_clean_form changes_no_byte has_jargon test_town_ledger test_edits_in_the_dark a_long_sum
    every_way_that_it_can_be_played whatever_a_player_writes test_format_2_released test_remembered_places
"""
SLOW = re.compile("|".join(SLOW_NAMES.split()), re.IGNORECASE)
LONGEST = re.compile(r"test_(durability|hard_use|random_secrets|behind_a_proxy|accessibility|secrets|evening)\.py")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out servers, browsers, forecasts and long runs.")


def pytest_configure(config):
    config.addinivalue_line("markers", "forecast_panel: the Narrator's page loads its forecast, as it does for users")


def is_slow(test):
    return bool(NEED_A_PROCESS & {*test.fixturenames, *test.function.__code__.co_names} or SLOW.search(test.nodeid))


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [test for test in items if not is_slow(test)]
    # The slow files start first, so that all workers finish together.
    slow = {test.path for test in items if is_slow(test)}
    items.sort(key=lambda test: (not LONGEST.search(test.nodeid), test.path not in slow))


@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    """The modules that are loaded hold little garbage, and searching them for it is slow."""
    gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    gc.enable()
