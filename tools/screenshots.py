"""Takes the manual's pictures from a real server and Chromium: `python -m tools.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.web.adapters import mock_adapters
from tests.support.web.navigation import go_to
from tests.support.web.servers import LAPTOP, PHONE, Server, launch_chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
JOURNAL_PAGE = """Stone steps lead down from the toll house. [[Wick]] smells wet straw.

The chest is unlocked.

::: narrator
It is a mimic.
:::
"""


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def real_dice(page, faces):
    for face in faces:
        page.locator(f"[data-face='{face}']").click()
    expect(page.locator("dialog")).to_be_hidden()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def save_picture(page, name, selector=None):
    """Save the window, or one element of it, in 256 colors to keep the repository small."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(900)
    page.evaluate("document.activeElement.blur(); document.getElementById('toast')?.replaceChildren()")
    taken = Image.open(io.BytesIO((page.locator(selector) if selector else page).screenshot())).convert("RGB")
    taken.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(PICTURES / f"{name}.png", optimize=True)


def take_preparation(narrator):
    go_to(narrator, "Maps")
    narrator.get_by_label("Seed").fill("7")
    tap(narrator, "Generate")
    narrator.locator("[data-pin]").first.wait_for()
    save_picture(narrator, "walls")
    go_to(narrator, "Scenes")
    narrator.locator(".scene-rows a").first.click()
    save_picture(narrator, "scene")
    go_to(narrator, "Content")
    follow(narrator, "Blast")
    narrator.get_by_label("Name", exact=True).first.fill("Gale Fist")
    narrator.wait_for_timeout(1000)
    save_picture(narrator, "content")
    go_to(narrator, "Journal")
    narrator.get_by_text("New page").first.click()
    narrator.get_by_label("Title").fill("The toll house cellar")
    narrator.locator("textarea").fill(JOURNAL_PAGE)
    narrator.wait_for_timeout(1000)
    save_picture(narrator, "journal")
    go_to(narrator, "Table")
    tap(narrator, "Add…")
    tap(narrator, "Hero to play")
    tap(narrator, "Make a character")
    tap(narrator, "Roll all nine")
    save_picture(narrator, "builder")


def take_fight(narrator, phone):
    tap(phone, "Bluff")
    phone.get_by_label("Difficulty", exact=True).select_option("fearful")
    save_picture(phone, "odds")
    real_dice(phone, "362")
    tap(narrator, "Start a fight")
    real_dice(narrator, "6271341")
    tap(narrator, "Attack Tollman")
    real_dice(narrator, "342")
    expect(narrator.locator("#turn h2")).to_contain_text("Orsolya")
    tap(narrator, "Attack Bruiser 1")
    real_dice(narrator, "5823")
    expect(phone.locator("#turn")).to_be_visible()
    narrator.wait_for_timeout(3000)  # for the forecast and the advice
    save_picture(narrator, "narrator")
    save_picture(narrator, "map", ".board")
    save_picture(phone, "turn")


def make_server(folder):
    server = Server(folder)
    mock_adapters(server, folder, wlan0="192.168.1.23")  # only for the picture: every page is opened on loopback
    return server


def main():
    with tempfile.TemporaryDirectory() as folder, make_server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        narrator = browser.new_context(**LAPTOP | {"viewport": {"width": 1366, "height": 768}}).new_page()
        narrator.goto(server.link)
        tap(narrator, "Try a sample fight")
        go_to(narrator, "Seats")
        phone = browser.new_context(**PHONE, color_scheme="dark").new_page()
        phone.goto(narrator.locator("#join-link").text_content())
        tap(phone, "Wick")
        tap(narrator, "Make a link")
        room_link = narrator.locator("#room-link").text_content()
        narrator.get_by_role("switch").click()
        narrator.locator(".qr").wait_for()
        save_picture(narrator, "seats")
        go_to(narrator, "Table")
        take_fight(narrator, phone)
        go_to(narrator, "Forecast")
        narrator.get_by_text("The party wins").first.wait_for()
        save_picture(narrator, "forecast")
        take_preparation(narrator)
        narrator.goto(room_link)
        save_picture(narrator, "room")


if __name__ == "__main__":
    main()
