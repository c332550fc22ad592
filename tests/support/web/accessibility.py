"""Checking pages with axe, and a scene whose names are hard to show."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

ZOE, SCRIPT = "Zoë O'Dûr 🐺", "<script>alert(1)</script>"
ODD_NAMES = {
    "name": SCRIPT,
    "characters": [
        {"name": ZOE, "skills": {"bow": 9, "bluff": 2}, "weapons": ["short bow"], "armor": ["leather"], "purse": 900},
        {"name": SCRIPT, "side": "foes", "tier": "hard"},
        {"name": "W" * 80, "side": "foes", "tier": "easy"},
        {"name": "Lurker", "side": "foes", "tier": "easy", "hidden": True, "encounter": "Cellar"},
    ],
    "actions": [
        {"do": "place-device", "name": "Pit", "disable": 20},
        {"do": "check", "actor": ZOE, "skill": "bluff", "dice": [2, 3, 4]},
        {"do": "start-fight", "dice": [8, 2, 1]},
        {"do": "ask", "skill": "spot"},
    ],
}
# In the dark only the colours differ. Rules of lesser impact are not run, and what passed stays in the browser.
VIOLATIONS = """async (legible) => {
    const matters = (rule) => ["serious", "critical"].includes(rule.impact);
    const lesser = axe._audit.rules.filter((rule) => rule.impact && !matters(rule));
    const options = matchMedia("(prefers-color-scheme: dark)").matches
        ? { runOnly: ["color-contrast"] }
        : { rules: Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }])) };
    const passed = measureEachLookOnce(legible);
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false, ...options });
    return [violations.filter(matters).map((rule) => [rule.id, rule.nodes[0].html]), [...passed]];
}"""
LOOKS_SCRIPT = Path(__file__).with_name("looks.js").read_text("utf-8")
_legible_looks = []


def check_accessibility(screen):
    screen.fits()
    if not screen.page.evaluate("'axe' in window"):
        screen.page.evaluate(f"{AXE_SCRIPT};\n{LOOKS_SCRIPT}; null")
    serious, legible = screen.page.evaluate(VIOLATIONS, "\n".join(_legible_looks))
    _legible_looks.extend(legible)
    assert serious == [], (screen.page.url, serious)


def check_both_themes(screen):
    """The page is left in the theme that it did not have, since each change of theme draws all of it again."""
    is_dark = screen.page.evaluate("document.documentElement.dataset.theme") == "dark"
    for theme in ("dark", "light") if is_dark else ("light", "dark"):
        screen.page.emulate_media(color_scheme=theme)
        expect(screen.page.locator("html")).to_have_attribute("data-theme", theme)
        check_accessibility(screen)
