from playwright.sync_api import expect


def test_a_check_is_explained_rolled_kept_over_a_restart_and_undone(own_server, new_page):
    page = new_page()
    page.goto(own_server.link)
    page.get_by_role("button", name="Try a sample fight").click()
    page.get_by_role("button", name="Wick", exact=True).click()
    page.get_by_role("button", name="Bluff").click()
    page.get_by_label("Difficulty", exact=True).select_option("fearful")
    page.get_by_label("Target", exact=True).select_option("Tollman")
    # Difficult 21 + Cognizance 2 − (rank 4 + Personality 2) = 17, the needed roll of the book's Climb example.
    expect(page.locator("#odds")).to_contain_text("needs 17")
    expect(page.locator("#odds")).to_contain_text("29815/65536")
    for face in "58146":
        page.locator(f"[data-face='{face}']").click()
    expect(page.get_by_role("log")).to_contain_text("success by 7")

    own_server.restart()
    page.reload()
    expect(page.get_by_role("log")).to_contain_text("5 8 1 4 6 = 24")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".entry.undone")).to_contain_text("Wick: Bluff against Tollman")
