"""A reader that stalls, with the network played by hand: real buffers would swallow megabytes first."""

from tests.support.web.servers import Table

PROGRAM = """
import asyncio, json, os, pathlib, sys
from soterion.web.server.data_folder import data_folder

table, token = sys.argv[1:]

async def request(method, path, send, body=b""):
    headers = [(b"host", b"x"), (b"authorization", f"Bearer {token}".encode())]
    scope = {"type": "http", "http_version": "1.1", "method": method, "headers": headers, "query_string": b""}
    coming = asyncio.Queue()
    coming.put_nowait({"type": "http.request", "body": body})
    await soterion.web.asgi.application(scope | {"path": f"/api/v1/tables/{table}/{path}"}, coming.get, send)

async def main():
    slow, quick, unblocked = asyncio.Queue(), asyncio.Queue(), asyncio.Event()

    def reader(events):
        async def send(message):
            if body := message.get("body"):
                events.put_nowait([each["number"] for each in json.loads(body.partition(b"data: ")[2])["entries"]])
                if events is slow:
                    await unblocked.wait()
        return send

    streams = [asyncio.create_task(request("GET", "stream", reader(each))) for each in (slow, quick)]
    await slow.get(), await quick.get()
    for _ in range(3):
        await request("POST", "actions", asyncio.Queue().put, b'{"do": "note", "text": "x"}')
        print("quick", await quick.get())
    unblocked.set()
    print("slow", await slow.get())

with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])):
    import soterion.web.asgi
    asyncio.run(main())
"""


def test_a_slow_reader_holds_up_nobody_and_is_sent_what_it_missed_as_one_event(server):
    table = Table(server, {"characters": [{"name": "Ann"}]})
    printed = server.run_python(PROGRAM, table.id, table.tokens[None])
    assert printed.splitlines() == ["quick [1]", "quick [2]", "quick [3]", "slow [1, 2, 3]"]
