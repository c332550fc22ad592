"""Checking pages with axe, and a scene whose names are hard to show."""

from axe_playwright_python.base import AXE_SCRIPT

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
# In the dark only the colours differ. What passed stays in the browser, since it is slow to fetch.
VIOLATIONS = """async () => {
    const only = matchMedia("(prefers-color-scheme: dark)").matches ? { runOnly: ["color-contrast"] } : {};
    return (await axe.run({ resultTypes: ["violations"], ...only })).violations;
}"""


def check_accessibility(screen):
    screen.fits()
    if not screen.page.evaluate("'axe' in window"):
        screen.page.evaluate(AXE_SCRIPT)
    found = screen.page.evaluate(VIOLATIONS)
    serious = [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    assert serious == [], screen.page.url
