"""Safari's engine, as WebKitGTK on a virtual screen. Playwright drives only its own build, so Selenium does."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

DRIVER = shutil.which("WebKitWebDriver")
needs_webkit = pytest.mark.skipif(
    not (DRIVER and shutil.which("Xvfb")), reason="no WebKit: install Debian's webkit2gtk-driver and xvfb"
)
# A button is ready once it is shown, and no action is still to be drawn.
# Selenium has no event for a page's errors, so each page notes them from the first look, and the next look fails.
READY = """const [selector, words] = arguments;
window.onerror = (message) => void (localStorage.pageError = message);
window.onunhandledrejection = ({ reason }) => void (localStorage.pageError = reason);
if (localStorage.pageError) throw new Error(localStorage.pageError);
if (document.readyState !== "complete" || document.querySelector("[aria-busy=true]")) return null;
return [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length
    && (each.getAttribute("aria-label") ?? each.textContent).replace(/\\s+/g, " ").includes(words));"""


@contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def launch_webkit(home):
    """`home` is a folder for the browser's caches."""
    with virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(home), "NO_AT_BRIDGE": "1"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card.
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), Service(DRIVER, env=env)) as browser:
            yield browser


class Window:
    """A Selenium browser that waits for what it is asked for."""

    def __init__(self, browser):
        self.browser = browser
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        self.wait = WebDriverWait(browser, 20, 0.15, redrawn)

    def find(self, selector, words=""):
        return self.wait.until(lambda _: self.browser.execute_script(READY, selector, words), f"no {selector} {words}")

    def tap(self, words, selector="button"):
        def click(_):
            # Selenium would scroll it only to the window's edge, under a phone's tabs.
            self.browser.execute_script(
                "arguments[0].scrollIntoView({block: 'center'})", it := self.find(selector, words)
            )
            it.click()
            return True

        self.wait.until(click, f"cannot tap {words}")

    def reads(self, words):
        self.find("#log .entry", words)
