"""What became of a request whose reply was lost."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from soterion.web.auth import receipts
from soterion.web.errors import error_response


@require_POST
def find_out(request: HttpRequest) -> HttpResponse:
    return receipts.outcome(request) or error_response(
        request, "That did not go through, and nothing has changed.", 410
    )
