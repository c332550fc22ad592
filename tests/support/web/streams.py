"""Reading server-sent events."""

import json
from contextlib import contextmanager

import httpx

from tests.support.web.servers import DIRECT


class Events:
    def __init__(self, response):
        self.status, self.lines, self.heard = response.status_code, response.iter_lines(), ""

    def next(self):
        """The name and data of the next event that is no heartbeat; None once the stream has ended."""
        fields = {}
        for line in self.lines:
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif fields["event"] != "alive":
                self.id, self.heard = fields.get("id"), self.heard + repr(fields)
                return fields["event"], json.loads(fields["data"])
        return None

    def data(self):
        return self.next()[1]


@contextmanager
def _events(table, path, headers, query):
    with httpx.stream("GET", table.server.url + path, headers=headers, params=query, timeout=30, **DIRECT) as response:
        yield Events(response)


def program_stream(table, player=None, headers=(), **query):
    headers = {"Authorization": f"Bearer {table.tokens[player]}", **dict(headers)}
    return _events(table, f"/api/v1/tables/{table.id}/stream", headers, query)


def page_stream(table, player=None, page="", **query):
    area = "play" if player else "tables"
    headers = {"Cookie": f"soterion-{area}-{table.id}.test={table.tokens[player]}", "Accept": "text/event-stream"}
    return _events(table, f"/{area}/{table.id}/{page}", headers, query)


def room_screen(table):
    """A client that has opened the room's link."""
    client = table.server.client(follow_redirects=True)
    client.get(table.request("POST", "/room").json()["link"])
    return client


def room_stream(table, screen):
    cookies = "; ".join(f"{name}={value}" for name, value in screen.cookies.items())
    headers = {"Cookie": cookies, "Accept": "text/event-stream"}
    return _events(table, f"/room/{table.id}/", headers, {})
