"""The example evening through the pages, by a Narrator and two phones."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.support.web.browser import Screen, sit
from tests.support.web.navigation import go_to
from tests.support.web.servers import PHONE, Table

EVENING = tomllib.loads((Path(__file__).parents[3] / "examples" / "evening.toml").read_text("utf-8"))
CAST = {"characters": EVENING["characters"]}


def scan(new_page, narrator, name):
    go_to(narrator.page, "Seats")
    phone = Screen(new_page(PHONE))
    phone.page.goto(narrator.page.locator("#join-link").text_content())
    phone.tap(name)
    expect(phone.page.locator(".me")).to_contain_text(name)
    go_to(narrator.page, "Table")
    return phone


def attack(screen, target, faces):
    with screen.within(2 + len(faces)):
        screen.open(f"Attack {target}")
        screen.dice(faces)


def trade_in_catalogue(player, button):
    player.more("Trade")
    player.press(player.page.get_by_role("link", name="The catalogue"))
    player.tap(button)
    expect(player.page.locator("#toast .done")).to_be_visible()
    player.press(player.page.get_by_role("link", name="Done"))


def shop_gate_and_wall(narrator, maren, tovi):
    trade_in_catalogue(maren, "Buy Climbing kit")
    tovi.more("Trade")
    tovi.press(tovi.page.get_by_role("link", name="The catalogue"))
    tovi.open("Anything else")
    tovi.fill(item="arrow", quantity=10)
    tovi.press(tovi.dialog.locator(".primary"))
    expect(tovi.dialog).to_be_hidden()
    tovi.press(tovi.page.get_by_role("link", name="Done"))
    maren.open("Bluff")
    maren.fill(target="Gatekeeper", difficulty="agitated", purpose="Pass as roof inspectors")
    maren.dice("5826")
    narrator.reads("success by 1")
    narrator.reads("Maren typed the difficulty, dice")
    with narrator.within(2):
        narrator.open("Gatekeeper", exact=True)
        narrator.tap("Fled")
    narrator.settled()
    for faces, gained in (("765", "12 ft up of 20"), ("234", "gains no height"), ("776", "reaches the top")):
        maren.open("Climb +")
        maren.fill(difficulty="sheer", height_ft=20)
        maren.dice(faces)
        tovi.reads(gained)
    narrator.more("Note")
    narrator.fill(text="Maren hauls Tovi up on the rope.")
    narrator.go()


def trap(narrator, tovi):
    go_to(narrator.page, "Scenes")
    narrator.open("Place a trap")
    narrator.fill(name="Needle trap", find=21, disable=21, damage=3, resist="difficult", once=True)
    narrator.fill(poison__name="Venom", poison__modifier=-2, poison__damage=1, poison__rounds=3)
    narrator.go()
    narrator.open("Ask for a Search")
    narrator.tick("Maren")  # all start ticked
    narrator.go()
    go_to(narrator.page, "Table")
    expect(tovi.page.locator("#play")).to_contain_text("Roll Search!")
    assert "Needle" not in tovi.page.content()
    tovi.open("Real dice")
    tovi.dice("456")
    tovi.open("Needle trap")
    tovi.open("Disable Needle trap")
    tovi.dice("345")
    expect(tovi.page.locator("#play")).to_contain_text("To resist Venom")
    tovi.open("Real dice")
    tovi.dice("234")
    narrator.reads("Tovi is under Venom")
    narrator.open("Pass time")
    narrator.fill(span="1 round")
    narrator.go()


def fight(narrator, maren, tovi):
    narrator.open("Smuggler")
    narrator.tap("Reveal")
    narrator.settled()
    narrator.open("Start a fight")
    narrator.dice("574")
    expect(tovi.page.locator("#turn")).to_contain_text("Your turn")
    attack(tovi, "Smuggler", "234")
    attack(maren, "Smuggler", "222")
    tovi.reads("fumble")
    narrator.more("Reveal")
    narrator.fill(target="Lookout")
    narrator.dice("2")
    attack(tovi, "Lookout", "233")
    narrator.reads("Lookout takes 10 damage")
    attack(narrator, "Maren", "456")
    attack(narrator, "Tovi", "234")
    tovi.tap("Pass")
    attack(maren, "Smuggler", "223")
    narrator.reads("Smuggler is unconscious")
    narrator.open("Lookout", exact=True)
    narrator.tap("Fled")
    narrator.settled()
    narrator.tap("End the fight")
    narrator.reads("The fight ends")


def afterwards(narrator, maren, tovi):
    narrator.open("Loot")
    narrator.dialog.get_by_label("The rest of the goods").select_option("To Maren")
    narrator.go()
    trade_in_catalogue(maren, "Sell Cloth")
    with narrator.within(2):
        narrator.open("Damage or heal Tovi")
        narrator.page.keyboard.type("5")
        narrator.tap("Heal")
    narrator.settled()
    narrator.open("Pass time")
    narrator.go()
    narrator.more("Award experience")
    narrator.fill(points=3000)
    narrator.go()
    for player, rank in ((maren, {"skills__climb": 10}), (tovi, {"skills__disable-device": 8})):
        player.tap("Sheet")
        player.open("Edit")
        player.fill(level=4, **rank)
        player.go()


def test_the_example_evening_ends_as_worked_by_hand(server, new_page):
    table = Table(server, CAST)
    narrator = sit(new_page, table)
    maren, tovi = scan(new_page, narrator, "Maren"), scan(new_page, narrator, "Tovi")
    shop_gate_and_wall(narrator, maren, tovi)
    trap(narrator, tovi)
    fight(narrator, maren, tovi)
    afterwards(narrator, maren, tovi)
    end = {name: (who["health"], who["core"], who["purse_copper"]) for name, who in table.get()["characters"].items()}
    assert end == {
        "Maren": (23, 12, 11076),
        "Tovi": (17, 10, 2750),
        "Gatekeeper": (20, 8, 0),
        "Smuggler": (0, 0, 0),
        "Lookout": (10, 8, 0),
    }


def test_the_common_jobs_take_few_taps(server, new_page):
    table = Table(server, CAST)
    narrator, maren = sit(new_page, table), sit(new_page, table, "Maren")
    with narrator.within(3):
        narrator.open("Ask for a check")
        narrator.tick("Spot")
        narrator.go()
    with maren.within(1):
        maren.tap("Roll", exact=True)
    narrator.reads("Maren: Spot")
    with narrator.within(2):
        narrator.open("Damage or heal Maren")
        narrator.page.keyboard.type("7")
        narrator.tap("Damage", exact=True)
    expect(maren.page.locator(".me")).to_contain_text("17/24")
    narrator.settled()
    with narrator.within(1):
        narrator.tap("Undo")
    expect(maren.page.locator(".me")).to_contain_text("24/24")
    table.play("start-fight", dice=[8, 1, 1])
    narrator.reads("A fight begins")
    with narrator.within(3):
        narrator.add("Foes")
        narrator.tick("Heroic")
        narrator.go()
    maren.reads("Foe arrives")
    table.play("undo")
    maren.reads("Undone")
    with maren.within(2):
        maren.open("Attack Gatekeeper")
        maren.go()
    narrator.reads("Maren: Attack with Long sword against Gatekeeper")
