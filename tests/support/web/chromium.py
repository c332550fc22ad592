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
NODE_OPTIONS = f'--require "{Path(__file__).with_name("without_snapshots.cjs").as_posix()}"'


@contextmanager
def open_chromium():
    with patch.dict(os.environ, NODE_OPTIONS=NODE_OPTIONS):
        playwright = sync_playwright().start()
    try:
        with closing(launch_chromium(playwright, *FLAGS)) as browser:
            yield browser
    finally:
        playwright.stop()
