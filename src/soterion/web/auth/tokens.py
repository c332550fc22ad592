"""Access tokens, and the cookies that carry them. The database holds only their hashes."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from time import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from soterion.play.state.audience import ONLOOKER
from soterion.web.auth import room
from soterion.web.models import Campaign, Key
from soterion.web.storage import sql
from soterion.web.storage.viewer import Viewer

HOST_COOKIE = "soterion-host"
_HOST_KEYS_KEPT = 10
_HOST_KEY_SECONDS = 30 * 24 * 3600
_COOKIES_TRIED = 8
_A_YEAR = 365 * 24 * 3600
_host_keys_refused = ContextVar("host_keys_refused", default=False)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def issue(campaign: Campaign | None, character: str | None = None) -> str:
    token = new_token()
    Key.objects.create(digest=digest(token), campaign=campaign, character=character)
    return token


def issue_host_key() -> str:
    """Make the host's token for this start of the server. Recent ones stay valid, for the browsers that hold them."""
    renew_host_key(token := issue(None))
    stale = Key.objects.exclude(expires=None).order_by("-pk").values_list("pk", flat=True)[_HOST_KEYS_KEPT:]
    Key.objects.filter(pk__in=list(stale)).delete()
    return token


def renew_host_key(token: str) -> None:
    """Extend the life of the running server's host token, and delete the tokens that have expired."""
    Key.objects.filter(digest=digest(token)).update(expires=int(time()) + _HOST_KEY_SECONDS)
    Key.objects.filter(expires__lt=time()).delete()


def revoke(campaign: Campaign | None, character: str | None) -> None:
    Key.objects.filter(campaign=campaign, character=character).delete()


@contextmanager
def refusing_host_keys(refused: bool) -> Iterator[None]:
    """Treat the host's tokens as unknown. One that was glimpsed on a screen is then of no use from the internet."""
    before = _host_keys_refused.set(refused)
    try:
        yield
    finally:
        _host_keys_refused.reset(before)


def find(token: str | None) -> Key | None:
    key = sql.row(Key, "digest = %s", digest(token)) if token else None
    return None if key and key.campaign_id is None and _host_keys_refused.get() else key


def is_host(token: str | None) -> bool:
    key = find(token)
    return key is not None and key.campaign_id is None


def find_viewer(campaign_id: str, token: str | None) -> Viewer | None:
    key = find(token)
    return Viewer(campaign_id, key.character) if key and key.campaign_id in (None, campaign_id) else None


def cookie_name(area: str, campaign_id: str) -> str:
    return f"soterion-{area}-{campaign_id}"


def _mark_cookie_name(cookie: str) -> str:
    """Add this data folder's mark to a name, since a browser shares its cookies between all of a computer's ports."""
    mark = salted_hmac("cookies", ascii(settings.DATA), algorithm="sha256").hexdigest()[:8]
    return f"{cookie.partition('.')[0]}.{mark}"


def list_held(cookies: Mapping[str, str], cookie: str) -> list[str]:
    """Return the tokens under a cookie's name, this folder's first. Another mark may be from before it moved."""
    names = [name for name in cookies if name.startswith(f"{cookie}.")]
    if len(names) > 1:
        own = _mark_cookie_name(cookie)
        names.sort(key=lambda name: name != own)
    return [cookies[name] for name in names[:_COOKIES_TRIED]]


def holds_host_key(cookies: Mapping[str, str]) -> bool:
    return any(map(is_host, list_held(cookies, HOST_COOKIE)))


def room_code(campaign_id: str, cookies: Mapping[str, str]) -> str | None:
    held = list_held(cookies, cookie_name("room", campaign_id))
    return next((code for code in held if room.opens(campaign_id, code)), None)


def set_token_cookie(response: HttpResponse, request: HttpRequest, cookie: str, token: str) -> HttpResponse:
    name = _mark_cookie_name(cookie)
    response.set_cookie(name, token, max_age=_A_YEAR, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


def viewer_from_cookies(area: str, campaign_id: str, cookies: Mapping[str, str]) -> Viewer | None:
    """Return who the cookies say is asking. A browser can hold the Narrator's key and a seat, so `area` chooses."""
    if area == "room":
        return Viewer(campaign_id, ONLOOKER) if room_code(campaign_id, cookies) else None
    own = cookie_name(area, campaign_id)
    for name in (HOST_COOKIE, own) if area == "tables" else (own,):
        for token in list_held(cookies, name):
            viewer = find_viewer(campaign_id, token)
            if viewer and viewer.narrator == (area == "tables"):
                return viewer
    return None
