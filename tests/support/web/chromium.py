"""A Chromium that takes as little processor time as it can. Benchmarks launch an ordinary one."""

import os
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from tests.support.web.servers import launch_chromium

FLAGS = (
    # Drawing and networking cost less inside the browser's process. The last two features are Playwright's own list.
    *("--disable-gpu", "--in-process-gpu"),
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies",
    "--js-flags=--no-opt --no-maglev",  # no page lives long enough to repay optimized code
)
# With no memory for pixels, pages are laid out and take taps as ever, but a screenshot of one is blank.
# Chromium would log the shortage at every frame.
WITHOUT_PIXELS = ("--force-gpu-mem-available-mb=0", "--log-level=3")
NODE_OPTIONS = f'--require "{Path(__file__).with_name("without_snapshots.cjs").as_posix()}"'


@contextmanager
def start_playwright():
    with patch.dict(os.environ, NODE_OPTIONS=NODE_OPTIONS):
        playwright = sync_playwright().start()
    try:
        yield playwright
    finally:
        playwright.stop()


def open_chromium(playwright, *flags):
    return closing(launch_chromium(playwright, *FLAGS, *flags))
