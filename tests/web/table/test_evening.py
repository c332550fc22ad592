"""The example evening through the pages, by a Narrator and two phones."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.pages import open_page, sit_plainly
from tests.support.web.servers import Table

EVENING = tomllib.loads((Path(__file__).parents[3] / "examples" / "evening.toml").read_text("utf-8"))
CAST = {"characters": EVENING["characters"]}


def scan(table, narrator, name):
    narrator.follow("Settings")
    link = narrator.text("#join-link").removeprefix(table.server.url)
    narrator.follow("Table")
    phone = open_page(table.server.client(follow_redirects=True), link, f"/play/{table.id}/")
    phone.tap(name)
    return phone.visit(phone.base)


def attack(screen, target, faces):
    screen.open(f"Attack {target}")
    screen.dice(faces)


def trade_in_catalogue(player, button):
    player.more("Trade")
    player.follow("The catalogue")
    player.tap(button)
    player.follow("Done")


def shop_gate_and_wall(narrator, maren, tovi):
    trade_in_catalogue(maren, "Buy Climbing kit")
    tovi.more("Trade")
    tovi.follow("The catalogue")
    tovi.open("Anything else")
    tovi.fill(item="arrow", quantity=10)
    tovi.go()
    tovi.follow("Done")
    maren.open("Bluff")
    maren.fill(target="Gatekeeper", difficulty="agitated", purpose="Pass as roof inspectors")
    maren.dice("5826")
    narrator.reads("success by 1")
    narrator.reads("Maren typed the difficulty, dice")
    narrator.open("Gatekeeper", exact=True)
    narrator.tap("Fled")
    for faces, gained in (("765", "12 ft up of 20"), ("234", "gains no height"), ("776", "reaches the top")):
        maren.open("Climb +")
        maren.fill(difficulty="sheer", height_ft=20)
        maren.dice(faces)
        tovi.reads(gained)
    narrator.more("Note")
    narrator.fill(text="Maren hauls Tovi up on the rope.")
    narrator.go()


def trap(narrator, tovi):
    narrator.follow("Prepare")
    narrator.open("Place a trap")
    narrator.fill(name="Needle trap", find=21, disable=21, damage=3, resist="difficult", once=True)
    narrator.fill(poison__name="Venom", poison__modifier=-2, poison__damage=1, poison__rounds=3)
    narrator.go()
    narrator.open("Ask for a Search")
    narrator.tick("Maren")  # all start ticked
    narrator.go()
    narrator.follow("Table")
    assert "Roll Search!" in tovi.text("#play")
    assert "Needle" not in tovi.fetch("")
    tovi.open("Real dice")
    tovi.dice("456")
    tovi.open("Needle trap")
    tovi.open("Disable Needle trap")
    tovi.dice("345")
    assert "To resist Venom" in tovi.text("#play")
    tovi.open("Real dice")
    tovi.dice("234")
    narrator.reads("Tovi is under Venom")
    narrator.open("Pass time")
    narrator.fill(span="1 round")
    narrator.go()


def fight(narrator, maren, tovi):
    narrator.open("Smuggler")
    narrator.tap("Reveal")
    narrator.open("Start a fight")
    narrator.dice("574")
    assert "Your turn" in tovi.text("#turn")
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
    narrator.tap("End the fight")
    narrator.reads("The fight ends")


def afterwards(narrator, maren, tovi):
    narrator.open("Loot")
    narrator.select("The rest of the goods", "To Maren")
    narrator.go()
    trade_in_catalogue(maren, "Sell Cloth")
    narrator.open("Damage or heal Tovi")
    narrator.fill(amount=5)
    narrator.tap("Heal")
    narrator.open("Pass time")
    narrator.go()
    narrator.more("Award experience")
    narrator.fill(points=3000)
    narrator.go()
    for player, rank in ((maren, {"skills__climb": 10}), (tovi, {"skills__disable-device": 8})):
        player.open("Edit")
        player.fill(level=4, **rank)
        player.go()


def test_the_example_evening_ends_as_worked_by_hand(site):
    table = Table(site, CAST)
    narrator = sit_plainly(table)
    maren, tovi = scan(table, narrator, "Maren"), scan(table, narrator, "Tovi")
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
    table.play("damage", target="Maren", amount=7)
    narrator.reads("Maren takes")
    with narrator.within(2):
        narrator.open("Damage or heal Maren")
        narrator.page.keyboard.type("5")
        narrator.tap("Heal")
    expect(maren.page.locator(".me")).to_contain_text("22/24")
    table.play("place-device", name="Snare", disable=21, hidden=False)
    with maren.within(1):
        maren.open("Snare")
    expect(maren.dialog).to_contain_text("Disable Snare")
    maren.page.keyboard.press("Escape")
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
    table.play("undo")
    maren.reads("Undone")
    with maren.within(2 + 3):
        maren.open("Attack Gatekeeper")
        maren.dice("234")
    narrator.reads("2 3 4 = 9")
    with narrator.within(2):
        narrator.open("Gatekeeper", exact=True)
        narrator.tap("Fled")
    narrator.settled()


def test_a_phone_is_told_of_a_purchase_from_the_catalogue(server, new_page):
    maren = sit(new_page, Table(server, CAST), "Maren", at="shop")
    maren.tap("Buy Climbing kit")
    expect(maren.page.locator("#toast .done")).to_be_visible()
    maren.open("Anything else")
    maren.fill(item="arrow", quantity=10)
    maren.go()
