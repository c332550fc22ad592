"""Takes the README's pictures from a real server and Chromium: `python -m tools.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import LAPTOP, PHONE, Server, launch_chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def real_dice(page, faces):
    for face in faces:
        page.locator(f"[data-face='{face}']").click()
    expect(page.locator("dialog")).to_be_hidden()


def picture(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(700)
    page.evaluate("document.activeElement.blur(); document.getElementById('toast').replaceChildren()")
    page.screenshot(path=PICTURES / f"{name}.png")


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        narrator = browser.new_context(**LAPTOP | {"viewport": {"width": 1366, "height": 768}}).new_page()
        narrator.goto(server.link)
        tap(narrator, "Try the demo party")
        narrator.get_by_role("link", name="Seats").click()
        phone = browser.new_context(**PHONE, color_scheme="dark", device_scale_factor=2).new_page()
        phone.goto(narrator.locator("#join-link").text_content())
        narrator.go_back()
        tap(phone, "Wick")

        tap(phone, "Bluff")
        phone.get_by_label("Difficulty", exact=True).select_option("fearful")
        picture(phone, "odds")
        real_dice(phone, "362")
        tap(narrator, "Start a fight")
        real_dice(narrator, "6271341")
        tap(narrator, "Attack Tollman")
        real_dice(narrator, "342")
        expect(narrator.locator("#turn h2")).to_contain_text("Orsolya")
        tap(narrator, "Attack Bruiser 1")
        real_dice(narrator, "5823")
        expect(phone.locator("#turn")).to_be_visible()
        picture(narrator, "narrator")
        picture(phone, "turn")


if __name__ == "__main__":
    main()
