"""The chat line under the log: messages, whispers and plain dice rolls."""

import re
from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput
from soterion.web.auth.guards import post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw_cached
from soterion.web.replies import report_played

_COMMAND = re.compile(r"/(roll|r|secret)(?:\s+|$|(?=\d|d[\d%]))(.*)", re.I | re.S)


def draw_hearers(visit: Visit) -> str:
    others = tuple((who.id, who.name) for who in visit.loaded.table.party if who.id != visit.viewer.seat)
    return draw_cached("log/templates/chat/hearers.html", others=others, narrator=visit.viewer.narrator)


def read_chat_line(sent: QueryDict) -> dict[str, Any]:
    """Return the action that the chat line asks for. An unknown command is refused, so "/w Bo…" is never public."""
    text, rolling = sent.get("text", "").strip(), "roll" in sent
    to = sent.getlist("to[]") if "whisper" in sent else None
    if command := _COMMAND.fullmatch(text):
        text, rolling, to = command[2], True, (to or []) if command[1].lower() == "secret" else to
    elif text.startswith("/"):
        raise BadInput("The commands are /roll 2d8+3 and /secret 2d8+3. To whisper, tick “In secret”.")
    if not text:
        raise BadInput("Type the dice, such as 2d8+3" if rolling else "Type something to say")
    fields = {"do": "roll", "notation": text} if rolling else {"do": "note", "text": text}
    return fields | ({} if to is None else {"to": to})


@post_at_table
def say(visit: Visit) -> HttpResponse:
    return report_played(visit.act(read_chat_line(visit.request.POST)))
