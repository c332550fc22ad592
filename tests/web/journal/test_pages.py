"""The journal and search over HTTP, on both databases."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.web.servers import Table, sql
from tests.support.web.streams import page_stream, program_stream
from tests.support.web.uploads import SCENE, plain

LETTER = "Dear Zoë, ask [[Lurker]] of the [[Plot]].\n\nYours"


@pytest.fixture
def table(each_server):
    return Table(each_server, SCENE)


def call(table, method, path, player=None, **fields):
    answer = table.request(method, path, player=player, json=fields)
    assert answer.status_code == 200, answer.text
    return answer.json()


def add(table, title, text="", player=None, to=None):
    page = call(table, "POST", "/pages", player, title=title, text=text)["id"]
    if to:
        call(table, "POST", f"/pages/{page}/readers", player, to=to)
    return page


def rewrite(table, page, change, player=None):
    old = table.get(f"/pages/{page}", player)["text"]
    return call(table, "PATCH", f"/pages/{page}", player, old_text=old, text=change(old))


def add_picture(table, player=None):
    return table.request("POST", "/pictures", player=player, content=plain()).json()["id"]


def titles(table, player=None, query=""):
    return [each["title"] for each in table.get(f"/pages{query}", player)["pages"]]


def test_what_is_private_changes_no_byte_for_a_seat(table):
    letter, picture, phone = add(table, "Letter", LETTER, to="everyone"), add_picture(table), table.browser("Ann")
    plot = add(table, "Draft")
    pages = [
        f"{route}?page={page}" for route in ("", "/write", "/handout", "/history") for page in (letter, "party", plot)
    ]
    pages += [f"/picture?picture={picture}", *(f"/search?q={words}" for words in ("mimic", "dear", "party"))]
    paths = ["", "/pages", "/pages?deleted=true", f"/pictures/{picture}", "/search?q=mimic", "/search?q=yours"]
    paths += [f"/pages/{page}{route}" for page in (letter, "party", plot) for route in ("", "/versions")]

    def fetched():
        answers = [phone.get(f"/play/{table.id}/journal{each}") for each in pages]
        answers += [phone.get(f"/play/{table.id}/"), *(table.request("GET", each, player="Ann") for each in paths)]
        return [(each.status_code, re.sub(r'csrfmiddlewaretoken" value="\w+', "", each.text)) for each in answers]

    before = fetched()
    assert [status for status, _ in before[:12]] == [200, 200, 200, 403, 200, 404, 200, 200, 404, 403, 200, 404]
    secret = f"\n\n::: narrator\nA mimic, ![x](picture:{picture}) [[Letter]]\n"
    with page_stream(table, "Ann", "journal") as page, program_stream(table, "Ann") as program:
        stamp, _ = page.data()["version"], program.next()
        rewrite(table, letter, lambda text: text.replace("\n\n", f"{secret}:::\n\n"))
        rewrite(table, letter, lambda text: f"---\na: mimic\n---\n{text} %%mimic%%\n\n> [!secret] mimic")
        rewrite(table, "party", lambda text: secret)
        call(table, "PATCH", f"/pages/{plot}", title="Plot", old_text="", text=f"mimic ![x](picture:{picture})")
        call(table, "POST", f"/pages/{plot}/readers", to=["Bo"])
        call(table, "DELETE", f"/pages/{add(table, 'Plot', 'mimic', 'Bo')}", "Bo")
        assert fetched() == before
        news = add(table, "News", to=["Ann"])
        assert (page.data()["since"], program.data()["table"]["handout"]["id"]) == (stamp, news)
    assert table.request("GET", f"/pictures/{picture}", player="Bo").headers["Content-Type"] == "image/webp"
    assert [each["title"] for each in table.get("/search?q=MIMIC")["pages"]] == ["Letter", "Plot", "The party's page"]

    # Naming a picture does not get it, and a player's edit neither shows nor loses the Narrator's part.
    mine = rewrite(table, "party", lambda text: f"![x](picture:{picture})\n:::\nmine", "Ann")
    assert mine["text"] == f"![x](picture:{picture})\n\\:\\:\\:\nmine"
    assert table.request("GET", f"/pictures/{picture}", player="Ann").status_code == 404
    assert "A mimic" in table.get("/pages/party")["text"]
    phone.close()


def test_writers_at_once_lose_nothing_and_only_a_pages_own_may_change_it(table):
    def write(line):
        call(table, "PATCH", "/pages/party", line.split()[0], old_text="", text=line)

    lines = [f"{player} {count}" for count in range(4) for player in ("Ann", "Bo")]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, lines * 2))
    assert sorted(table.get("/pages/party")["text"].split("\n")) == sorted(lines)

    diary = add(table, "Diary", "Day one", "Ann", to=["Bo"])
    assert len({call(table, "POST", "/pages", title="Once", draft="d")["id"] for _ in range(2)}) == 1
    for status, player, method, path, fields in [
        (403, "Bo", "PATCH", diary, {"title": "Mine"}),
        (403, "Bo", "DELETE", diary, {}),
        (403, "Bo", "POST", f"{diary}/readers", {"to": "everyone"}),
        (409, None, "DELETE", "party", {}),
        (409, None, "POST", f"{diary}/readers", {"to": ["Lurker"]}),
        (422, "Ann", "PATCH", diary, {"text": "No old text"}),
        (422, "Ann", "PATCH", diary, {"old_text": "", "text": "x" * 50_001}),
        (422, "Ann", "PATCH", diary, {"old_text": "", "text": "\0"}),
        (404, "Ann", "GET", "%00", {}),
    ]:
        assert table.request(method, f"/pages/{path}", player=player, json=fields).status_code == status, fields
    assert table.request("POST", "/pictures", content=b"<svg/>").status_code == 422
    call(table, "DELETE", f"/pages/{diary}", "Ann")
    deleted = [titles(table, player, "?deleted=true") for player in ("Ann", "Bo")]
    assert (titles(table, "Bo"), deleted) == (["The party's page"], [["Diary"], []])
    assert call(table, "PATCH", f"/pages/{diary}", "Ann")["text"] == "Day one"
    assert titles(table, "Bo") == ["The party's page", "Diary"]
    call(table, "DELETE", f"/pages/{diary}/readers", "Ann")
    assert titles(table, "Bo") == ["The party's page"]


def versions(table, page, player=None):
    """By text, the id of each version."""
    ids = [each["id"] for each in table.get(f"/pages/{page}/versions", player)["versions"]]
    return {table.get(f"/pages/{page}/versions/{each}", player)["text"]: each for each in ids}


def test_a_blanked_page_is_restored_however_often_the_seat_saves_afterwards(table):
    picture = add_picture(table)
    whole = f"![Map](picture:{picture})\n::: narrator\nA mimic\n:::\nLoot"
    share = f"![Map](picture:{picture})\nLoot"
    rewrite(table, "party", lambda _: whole)
    rewrite(table, "party", lambda text: f"{text}: a key", "Ann")
    old = f"{share}: a key"
    for text in ("", *(f"Junk {count}" for count in range(20))):
        old = call(table, "PATCH", "/pages/party", "Ann", old_text=old, text=text)["text"]
    kept = versions(table, "party", "Bo")
    # Her last ten, the first five that she wiped, and the Narrator's.
    assert list(kept) == [f"Junk {count}" for count in (*range(19, 9, -1), 3, 2, 1, 0)] + [f"{share}: a key", share]
    restored = call(table, "POST", f"/pages/party/versions/{kept[f'{share}: a key']}/restore", "Bo")
    assert (restored["text"], "A mimic" in table.get("/pages/party")["text"]) == (f"{share}: a key", True)
    assert table.request("GET", f"/pictures/{picture}", player="Bo").status_code == 200
    assert call(table, "POST", f"/pages/party/versions/{kept[share]}/restore")["text"] == whole

    # What the Narrator then hides leaves the players' history, and a reader of a page gets none of its drafts.
    rewrite(table, "party", lambda text: text.replace("Loot", "%%Loot%%"))
    assert not any("Loot" in text for text in versions(table, "party", "Bo"))
    assert table.request("POST", f"/pages/party/versions/{kept[share]}/restore", player="Bo").status_code == 404
    assert table.request("GET", f"/pages/{add(table, 'Inn', to='everyone')}/versions", player="Bo").status_code == 403


def test_a_true_name_is_never_sent_and_its_link_still_leads_where_a_reader_may_go(table):
    inn, _ = add(table, "Inn", to="everyone"), add(table, "Dracula")
    rewrite(table, "party", lambda _: "[[Dracula|here]] [[Inn#Cellar|here]] [[Inn#Roof]] `[[Dracula|he]]`")
    assert rewrite(table, "party", "{}!".format, "Ann")["text"] == "[[here]] [[here]] [[Inn#Roof]] `[[he]]`!"
    assert table.get("/pages/party")["text"].count("[[Dracula|") == 2
    assert [len(table.get("/search?q=dracula", player)["pages"]) for player in (None, "Ann")] == [2, 0]
    phone = table.browser("Ann")
    read, *others = (phone.get(f"/play/{table.id}/journal{to}?page=party").text for to in ("", "/write", "/history"))
    assert "Dracula" not in "".join([read, *others])
    assert re.search(rf'"unlinked">here</span> <a [^>]+{inn}">here</a> <a [^>]+{inn}">Inn › Roof<', read)
    phone.close()


def test_the_journal_and_search_survive_an_export(each_server, tmp_path):
    notes = [{"do": "note", "text": f"Ørjan {count}", "secret": count % 2 == 1} for count in range(110)]
    table = Table(each_server, SCENE | {"actions": notes})
    table.play("note", text="orjan whispers", to=["Bo"])
    picture, cellar = add_picture(table), add(table, "Cellar", to=["Ann"])
    inn = add(table, "Inn", f"[[cellar]] [[Bo]] ![x](picture:{picture})\n::: narrator\nmimic\n:::", to="everyone")
    call(table, "PATCH", f"/pages/{cellar}", title="Crypt")
    table.play("edit", target="Bo", set={"name": "Bors"})
    rewrite(table, "party", lambda text: "Ours", "Ann")
    call(table, "DELETE", f"/pages/{add(table, 'Old', 'words', 'Ann')}", "Ann")

    each_server.run("table", "export", table.id, file := tmp_path / "table.jsonl")
    copy = Table.existing(each_server, each_server.answer("table", "import", file))
    for name, now in (("Ann", "Ann"), ("Bo", "Bors")):
        copy.tokens[name] = each_server.answer("table", "link", copy.id, "--seat", now)["token"]
    for player in (None, "Ann", "Bo"):
        for path in ("/pages", "/pages?deleted=true", f"/pages/{inn}", "/pages/party", f"/pictures/{picture}"):
            assert copy.request("GET", path, player=player).content == table.request("GET", path, player=player).content
        assert versions(copy, "party", player) == versions(table, "party", player) != {}
        wanted = [each for each in reversed(table.log(player)) if "rjan" in each["lines"][0]["text"]]
        assert len(wanted) == {None: 111, "Ann": 55, "Bo": 56}[player]
        for source, skip in ((table, 0), (copy, 0), (copy, 40)):
            found = source.get(f"/search?q=ORJ&skip={skip}", player)
            assert (found["entries"], found["more"]) == (wanted[skip : skip + 20], len(wanted) > skip + 20)
    assert [each["number"] for each in copy.get("/search?q=3+ørjan", "Ann")["entries"]] == [20, 19, 18, 17, 16]
    with table.browser("Ann").stream("GET", f"/play/{table.id}/journal?page={inn}") as answer:
        assert re.search(rf'page={cellar}">cellar</a> <button[^>]+>Bo</button> <img', answer.read().decode())

    heading, page, *rest = file.read_text().splitlines()
    count = sql(each_server, "SELECT count(*) FROM web_journalpage")
    for lines in ([heading, page], [heading, page, page, *rest], [heading, json.dumps({"page": "x"}), *rest]):
        file.write_text("\n".join(lines))
        assert each_server.run("table", "import", file).returncode == 2
    assert sql(each_server, "SELECT count(*) FROM web_journalpage") == count
