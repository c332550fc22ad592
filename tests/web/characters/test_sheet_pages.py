"""The builder, the shop and the level page do nothing unasked, and say beforehand what they cannot do."""

from playwright.sync_api import expect

from tests.support.web.browser import Screen, sit
from tests.support.web.builder import Builder, arrive, open_builder
from tests.support.web.pages import open_page
from tests.support.web.servers import PHONE, Table

ANN = {"name": "Ann", "race": "gabad", "purse": 5000, "attributes": {"agility": 14}, "armor": ["leather"]}
SCENE = {"characters": [ANN | {"gear": [{"name": "chain", "size": "small"}]}]}


def enter_in_every_field(page):
    """One of each kind stands for the many ranks, scores and bonuses. Gives the body of each POST."""
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    names = page.locator("main input:not([type=hidden])").evaluate_all("(all) => all.map((each) => each.name)")
    kinds = dict.fromkeys(name.partition(".")[0] for name in names)
    assert len(kinds) > 2
    for kind in kinds:
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.locator(f"main input[name^='{kind}']:not([type=hidden])").first.press("Enter")
        expect(page.locator("[data-waiting]")).to_have_count(0)
    return sent


def test_enter_buys_nothing_and_gains_nothing_and_an_own_price_is_used_once(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table, at="level?name=Ann")
    page = narrator.page
    assert enter_in_every_field(page) == []
    page.goto(f"{server.url}/tables/{table.id}/shop?name=Ann")
    assert enter_in_every_field(page) == []
    page.get_by_role("button", name="Studded leather").click()
    expect(page.locator(".total")).to_contain_text("1,327.51")
    page.get_by_label("Budget").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".total")).to_contain_text("Rating 0 To pay 0")
    assert table.get()["last"] == 0

    page.get_by_role("button", name="Studded leather").click()
    expect(page.locator(".total")).to_contain_text("1,327.51")
    page.get_by_label("Your own price").fill("1")
    narrator.tap("Buy and wear")
    expect(page.locator("#armor")).to_contain_text("Bought and worn")
    expect(page.get_by_label("Your own price")).to_have_value("")
    expect(page.locator("#purse")).to_contain_text("4,999")
    page.get_by_role("button", name="Hardened leather").click()
    expect(page.locator(".total")).to_contain_text("774")
    narrator.tap("Buy and wear")
    expect(page.locator("#purse")).to_contain_text(f"{5000 - 1 - 774:,}")


def test_a_suit_that_is_being_tried_on_outlasts_another_s_action(server, new_page):
    table, held = Table(server, SCENE), []
    page = sit(new_page, table, "Ann", at="shop").page
    page.route("**/suit?set=*", lambda route: held.append(route))
    page.get_by_role("button", name="Studded leather").click()
    table.play("pay", actor="Ann", amount=1)
    expect(page.locator("#purse")).to_contain_text("4,999")
    held[0].continue_()
    expect(page.locator(".total")).to_contain_text("1,327.51")
    expect(page.locator("[data-waiting]")).to_have_count(0)
    expect(page.locator(".total")).to_contain_text("1,327.51")


def test_scores_follow_the_race_and_the_narrator_is_asked_before_a_draft_is_discarded(server, new_page):
    table = Table(server, SCENE)
    phone = Screen(page := open_builder(new_page(PHONE), table))
    page.get_by_label("Name", exact=True).fill("Cy")
    page.get_by_label("Raphad").check()
    phone.tap("Roll all nine")
    expect(page.get_by_label("Strength")).not_to_have_value("")
    assert not any("finish=" in each for each in enter_in_every_field(page))
    page.get_by_label("Adam").check()
    expect(page.locator(".tally")).to_contain_text("was for 7d8, and is cleared: this race rolls 3d8")
    expect(page.get_by_label("Strength")).to_have_value("")
    expect(page.get_by_label("Beauty")).not_to_have_value("")
    page.get_by_label("Bow", exact=True).fill("8")
    page.locator("[name='ranks.rapid-shot']").fill("8")
    expect(page.locator("#tally")).to_contain_text("at most 5")
    expect(page.locator(".stepper:has([name='ranks.bow']) small")).to_contain_text("rank 8")

    narrator = Screen(new_page())
    narrator.page.request.get(f"{server.url}/narrator/{table.tokens[None]}", max_redirects=0)
    narrator.page.goto(page.url)
    narrator.tap("Allow it")
    expect(narrator.page.locator("#tally")).to_contain_text("(allowed)")
    narrator.page.once("dialog", lambda question: question.dismiss())
    narrator.tap("Discard")
    phone.tap("Finish")
    expect(page.locator(".tally")).to_contain_text("no scores for Strength")
    narrator.page.once("dialog", lambda question: question.accept())
    narrator.tap("Discard")
    expect(narrator.page.locator("#builder")).to_have_count(0)


def test_a_draft_is_kept_until_it_is_discarded_and_an_allowance_outlasts_a_smaller_breach(site):
    table = Table(site, SCENE)
    joining = arrive(table)
    phone = Builder(joining.press("Make a character"))
    assert "at most 5" in phone.save({"name": "Cy", "ranks.bow": "8", "ranks.rapid-shot": "8"}).text("#tally")
    narrator = Builder(open_page(table.browser(), phone.page.url))
    assert "(allowed)" in narrator.press("Allow it").text("#tally")
    assert "at most 6 with Bow 9 (allowed)" in phone.save({"ranks.bow": "9"}).text("#tally")
    assert "(allowed)" not in phone.save({"ranks.rapid-shot": "10"}).text("#tally")

    again = open_page(joining.client, joining.url).press("Go on with Cy")
    assert (again.url, "at most 6 with Bow 9" in again.text("#tally")) == (phone.page.url, True)
    assert not Builder(open_page(narrator.page.client, again.url)).press("Discard this character").find("#builder")
    assert open_page(joining.client, joining.url).named("button", "Make a character")


def test_a_player_sees_the_whole_sheet_and_is_told_at_once_what_a_fight_bars(server, new_page):
    table = Table(server, SCENE)
    seat = open_page(table.browser("Ann"), f"/play/{table.id}/")
    # Leather is 18 lb, and a small suit of chain half of 42.
    for words in ("Gifts: Light, 15 ft", "Initiative +2", "carries 39 lb", "18 lb, rating 3", "small: does not fit"):
        assert words in seat.text(".sheet")
    level = seat.follow("Gain a level")
    assert level.named("button", "Ask the Narrator")
    assert level.root.find(".//*[@name='health_pool']") is None
    table.play("start-fight")
    level = open_page(seat.client, level.url)
    assert "Ann is in a fight, so only the Narrator can give a level now" in level.text("main")
    assert not level.named("button", "Ask the Narrator")
    ann = sit(new_page, table, "Ann", at="shop")
    page = ann.page
    expect(page.locator("#purse")).to_contain_text("only the Narrator can buy or sell here now")
    ann.fits()
    table.play("end-fight")
    expect(page.locator("#purse")).not_to_contain_text("only the Narrator")
