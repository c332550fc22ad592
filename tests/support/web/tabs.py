"""Browser tabs that are cleaned and used again, since a page loads in a used tab at a fifth of the cost."""

from collections import defaultdict
from contextlib import ExitStack, suppress
from unittest.mock import Mock
from urllib.parse import urljoin

from playwright.sync_api import Error

# Playwright acts on what is visible, and is quick enough to do so before a page's scripts have arrived.
UNSEEN_UNTIL_LOADED = """{
    const veil = new CSSStyleSheet();
    veil.replaceSync("body { visibility: hidden }");
    document.adoptedStyleSheets = [veil];
    addEventListener("load", () => (document.adoptedStyleSheets = document.adoptedStyleSheets.slice(1)));
}"""
# The bar that creeps along the top during a request would have a busy machine draw many more frames.
WITHOUT_WAITING_BAR = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html[data-waiting] body::before { content: none }");
    document.adoptedStyleSheets.push(sheet);
}"""
# Advice is costly, and its buttons are named like those that most tests look for.
WITHOUT_ADVICE = "try { localStorage.advice = false } catch {}"
# The forecast's panel plays thousands of fights after every action.
WITHOUT_FORECAST = """
    addEventListener("htmx:beforeRequest", (event) => event.target.id === "forecast" && event.preventDefault());
"""
# The effects of these methods would reach the next test, so a tab on which one was called is closed.
LASTING = ("add_init_script", "set_default_timeout", "new_cdp_session", "new_page", "grant_permissions")
LASTING += ("set_extra_http_headers", "expose_function", "install", "set_fixed_time")
# The effects of these are taken back.
REVERSIBLE = ("on", "once", "route", "emulate_media", "set_viewport_size", "set_offline")


class Tab:
    """A page with cookies and storage of its own. It notes what scripts and the content security policy complain of."""

    def __init__(self, browser, options):
        self.context, self.complaints, self.origins = browser.new_context(**options), [], set()
        self.context.add_init_script(UNSEEN_UNTIL_LOADED + WITHOUT_WAITING_BAR)
        self.add_script, self.scripts = self.context.add_init_script, ExitStack()
        # On the context, so that further tabs and windows that a page opens are watched too.
        self.context.on("weberror", lambda raised: self.complaints.append(raised.error.stack or str(raised.error)))
        self.context.on("console", lambda line: "Content Security" in line.text and self.complaints.append(line.text))
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.page.on("framenavigated", lambda frame: self.origins.add(urljoin(frame.url, "/")))
        self.options, self.spies = options, {}
        for owner in (self.page, self.context, self.context.clock):
            for name in filter(dir(owner).__contains__, LASTING + REVERSIBLE):
                self.spies[owner, name] = Mock(wraps=getattr(owner, name))
                setattr(owner, name, self.spies[owner, name])

    def take_back(self, owner, name, call):
        """Undo a call that a test made, and return whether that was possible."""
        match name:
            case "on" | "once":
                with suppress(KeyError):  # it has gone already
                    owner.remove_listener(*call.args, **call.kwargs)
            case "route":
                owner.unroute_all(behavior="ignoreErrors")
            case "emulate_media" if list(call.kwargs) == ["color_scheme"]:
                owner.emulate_media(color_scheme="light")
            case "set_viewport_size":
                owner.set_viewport_size(self.options["viewport"])
            case "set_offline":
                owner.set_offline(False)
            case _:
                return False
        return True

    def clean(self):
        """Forget all that a test left, and return whether that was possible."""
        if self.context.pages != [self.page]:
            return False
        self.scripts.close()
        for (owner, name), spy in self.spies.items():
            calls = spy.call_args_list[:]
            if not all(self.take_back(owner, name, call) for at, call in enumerate(calls) if call not in calls[:at]):
                return False
            spy.reset_mock()
        try:
            for origin in list(self.origins):
                # A file of the same site ends the page's scripts and streams, and keeps its process and caches.
                self.page.goto(f"{origin}static/styles/mark.svg")
                self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        except Error:  # its server has stopped
            return False
        self.origins.clear()
        self.page.mouse.move(0, 0)
        self.context.clear_cookies()
        return True


class Tabs:
    def __init__(self, browser):
        self.browser, self.idle, self.in_use = browser, defaultdict(list), []

    def open(self, options, scripts):
        fixed = {name: value for name, value in options.items() if name != "color_scheme"}
        kind = repr(fixed)
        tab = self.idle[kind].pop() if self.idle[kind] else Tab(self.browser, fixed)
        self.in_use.append((kind, tab))
        if "color_scheme" in options:
            tab.page.emulate_media(color_scheme=options["color_scheme"])
        for script in scripts:
            tab.scripts.enter_context(tab.add_script(script))
        return tab.page

    def release(self):
        """Take back every tab in use, and return their complaints."""
        complaints = []
        while self.in_use:
            kind, tab = self.in_use.pop()
            complaints += tab.complaints
            if tab.clean():
                tab.complaints.clear()
                self.idle[kind].append(tab)
            else:
                tab.context.close()
        return complaints
