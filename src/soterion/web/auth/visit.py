"""`Visit`: a request together with its viewer and table, which every view of a table is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from soterion.errors import Forbidden
from soterion.formats.files.sheet import choose_book
from soterion.play.actions import read_action
from soterion.play.actions.scenes.prepare import is_about_a_maps_own, wrap_in_prepare
from soterion.play.views.figures import Figure
from soterion.play.views.log import Entry
from soterion.play.views.table import View
from soterion.rules.characters.character import Character
from soterion.web.links import IN_A_SCENE, TableUrls
from soterion.web.storage import stale_forms, tables
from soterion.web.storage.prepared import show_scene_cast
from soterion.web.storage.slow_work import find_slow_work
from soterion.web.storage.viewer import Viewer


@dataclass
class Visit:
    """One request from someone who may see a table."""

    request: HttpRequest
    viewer: Viewer

    @cached_property  # A request must see one state of the table throughout.
    def loaded(self) -> tables.LoadedTable:
        """The table. It is locked for a POST, so that it cannot change between a view's reading and its action."""
        return show_scene_cast(tables.open_for(self.viewer, lock=self.request.method == "POST"), self.scene)

    @property
    def scene(self) -> str:
        """The id of the prepared scene that this request works on, if any."""
        route = self.request.resolver_match
        return route.kwargs.get("scene", "") if route and route.url_name in IN_A_SCENE else ""

    @property
    def put_away(self) -> bool:
        """Whether this request works on a prepared scene that is not the open one."""
        return self.scene not in ("", self.loaded.table.scenes.open)

    @cached_property  # Each part of a page asks, and a seat's view would be built again for each.
    def seen(self) -> View:
        return self.loaded.seen_by(self.viewer)

    @property
    def urls(self) -> TableUrls:
        area = "tables" if self.viewer.narrator else "room" if self.viewer.onlooker else "play"
        return TableUrls(area, self.viewer.campaign_id, self.scene)

    @property
    def player(self) -> str | None:
        """The name of the seat's character."""
        return None if self.viewer.onlooker else self.viewer.seat and self.loaded.table[self.viewer.seat].name

    def figure(self, name: str | None) -> Figure:
        """Find a character by id or name, or with neither the player's own."""
        return self.seen.figure(name or self.viewer.seat or "")

    def own_sheet(self, name: str | None) -> Character:
        """Return a player's own character as they know it, or any character for the Narrator."""
        figure = self.figure(name)
        if self.viewer.seat not in (None, figure.id) or not figure.numbers:
            raise Forbidden(f"You act only for {self.player}")
        return figure.numbers.sheet

    def act(self, fields: dict[str, Any], packs: tuple[str, ...] = ()) -> Entry:
        """Play a form's action, unless what the form showed has changed. `force` is the Narrator's overruling."""
        sent = self.request.POST
        fields = fields | ({"force": sent["force"]} if sent.get("force") else {})
        action = read_action(fields, choose_book(packs, self.loaded.book))
        stale_forms.check(sent, action, self.loaded, self.viewer)
        if self.put_away and action.preparable and not is_about_a_maps_own(action, self.loaded.table):
            fields = wrap_in_prepare(self.scene, fields)
        done = tables.act(self.viewer, fields, packs, careful=True, slow=find_slow_work(self.request))
        # The request's transaction is still open, so this takes the trade back.
        price = done.facts.get("price_copper")
        stale_forms.require(sent, "price", price, "That price has changed, so nothing was traded.")
        return done

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        viewer = self.viewer
        shared = {"urls": self.urls, "narrator": viewer.narrator, "player": self.player}
        shared |= {"title": self.loaded.campaign.name, "seat_id": viewer.seat, "put_away": self.put_away}
        return render(self.request, template, shared | context, status=status)
