"""Idempotency for forms: each is applied once, and its page can find out afterwards whether it was.

Each request that changes something carries a new `id`. A receipt for it is written in the same transaction as the
change. A page whose reply was lost asks for the receipt. If there is none, a blank one is written, so a request that
is still on its way can no longer be applied, and "that did not go through" stays true.
"""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from soterion import limits
from soterion.errors import Refusal
from soterion.web.auth import tokens
from soterion.web.errors import error_response
from soterion.web.models import Receipt

NOT_YET = 202
"""The status of an answer that changed nothing and asks for more, such as the next die."""

_KEPT = timedelta(days=7)
_TIDY_EVERY = 500
_REPEATED_HEADERS = ("Location", "HX-Redirect", "HX-Trigger", "Soterion-Told")


def _derive_secret(request: HttpRequest, purpose: str) -> str | None:
    """Hash the form's id with the browser's CSRF cookie, so that guessing an id reaches nobody else's receipt."""
    sent_as, browser = request.POST.get("id"), request.META.get("CSRF_COOKIE")
    return salted_hmac(purpose, ascii([browser, sent_as]), algorithm="sha256").hexdigest() if sent_as else None


def derive_token(request: HttpRequest) -> str:
    """Return a token to hand out in the reply. It can be derived again for a lost reply, so it is not stored."""
    return _derive_secret(request, "token") or tokens.new_token()


def _hash_request(request: HttpRequest) -> str:
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    found = hashlib.sha256(ascii([request.path, fields]).encode())
    for field in request.FILES:
        for file in request.FILES.getlist(field):
            for chunk in file.chunks():
                found.update(chunk)
            file.seek(0)
    return found.hexdigest()


def _claim(key: str, fingerprint: str) -> tuple[Receipt, bool]:
    """Get or create a receipt, waiting for any transaction that is writing the same key."""
    receipt, new = Receipt.objects.get_or_create(key=key, defaults={"request": fingerprint})
    if new and not receipt.pk % _TIDY_EVERY:
        Receipt.objects.filter(created__lt=timezone.now() - _KEPT).delete()
        Receipt.objects.filter(request="", pk__lt=receipt.pk - limits.BLANK_RECEIPTS).delete()
    return receipt, new


def _repeat_response(receipt: Receipt, request: HttpRequest) -> HttpResponse:
    headers, cookies = json.loads(receipt.reply)
    response = HttpResponse(status=302 if "Location" in headers else 204, headers=headers)
    for cookie in cookies:
        tokens.set_token_cookie(response, request, cookie, derive_token(request))
    return response


def apply_once(request: HttpRequest, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Answer a POST in one transaction, or repeat the response that its id already had."""
    if request.method != "POST":
        return respond()
    key, fingerprint = _derive_secret(request, "receipt"), _hash_request(request)
    with transaction.atomic():
        receipt, new = _claim(key, fingerprint) if key else (None, True)
        if receipt and not new:
            if receipt.request == fingerprint:
                return _repeat_response(receipt, request)
            raise Refusal(
                "Something else was already done under this form. Reload the page, and see whether this is still wanted"
                if receipt.request
                else "That arrived too late, and changed nothing"
            )
        response = respond()
        if response.status_code == NOT_YET or response.status_code >= 400:
            transaction.set_rollback(True)
        elif receipt:
            headers = {name: response[name] for name in _REPEATED_HEADERS if name in response}
            receipt.reply = json.dumps([headers, list(response.cookies)])
            receipt.table = request.resolver_match.kwargs.get("table", "") if request.resolver_match else ""
            receipt.save(update_fields=["reply", "table"])
        return response


@require_POST
@transaction.atomic
def report_outcome(request: HttpRequest) -> HttpResponse:
    """Tell a page whose reply was lost whether its request was applied. If it was not, it now never will be."""
    key = _derive_secret(request, "receipt")
    receipt = _claim(key, "")[0] if key else None
    if receipt and receipt.request:
        return _repeat_response(receipt, request)
    return error_response(request, "That did not go through, and nothing has changed.", 410)
