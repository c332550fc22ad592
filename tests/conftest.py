import gc

from hypothesis import HealthCheck, settings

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


def pytest_collection_finish():
    """As the server does: the modules hold no garbage, and searching them for it is slow."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
