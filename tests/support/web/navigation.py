"""Going to one of the Narrator's pages as they do, through the tabs."""

# Each page's tab, and its link in the tab's second row unless the tab opens on it.
WAYS = {
    "Table": ("Table", None),
    "Scenes": ("Prepare", None),
    "Maps": ("Prepare", "Maps"),
    "People": ("Prepare", "People"),
    "Content": ("Prepare", "Content"),
    "Forecast": ("Prepare", "Forecast"),
    "Journal": ("Journal", None),
    "Rules": ("Rules", None),
    "Rulings": ("Rules", "Rulings"),
    "Seats": ("Settings", None),
    "Files": ("Settings", "Files"),
}


def go_to(page, name):
    for row, label in zip(("Tabs", "Pages"), WAYS[name], strict=True):
        if label:
            page.get_by_role("navigation", name=row, exact=True).get_by_role("link", name=label, exact=True).click()
    page.wait_for_load_state()  # typing does nothing until the page's scripts have run
