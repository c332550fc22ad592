"""What the header of every page needs."""

from django.template import Context, Library
from django.urls import reverse

from soterion.web.navigation import TABS, Tab, find_help, find_tab

register = Library()
register.filter("tab", find_tab)


@register.simple_tag
def list_tabs() -> tuple[Tab, ...]:
    return TABS


@register.simple_tag(takes_context=True)
def help_url(context: Context) -> str:
    """Return the address of the help for the context's `page`, or else for the request's route."""
    route = getattr(getattr(context, "request", None), "resolver_match", None)
    page = context.get("page") or (route.url_name if route else "")
    seated = route is not None and route.kwargs.get("area") == "play"
    # Whoever is at a table has no need of the page's opening, on how to install.
    part = "#find-your-way" if page == "table" and not seated else ""
    return reverse("help", args=[find_help(str(page), seated=seated)]) + part
