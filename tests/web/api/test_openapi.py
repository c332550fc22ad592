"""Real replies match the OpenAPI document, and hold no key that it does not declare."""

import re

import pytest
from jsonschema import Draft202012Validator, ValidationError

from tests.support.web.servers import Table

SCENARIO = {
    "map": {
        "width_ft": 50,
        "height_ft": 50,
        "walls": [[[30, 0], [30, 20]]],
        "doors": [{"name": "Gate", "from": [30, 20], "to": [30, 25]}],
    },
    "characters": [
        {"name": "Ann", "purse": 9, "skills": {"axes": 8}, "weapons": ["battle axe"], "at": [5, 5]},
        {"name": "Ogre", "side": "foes", "tier": "average", "at": [20, 5], "facing": "west"},
        {"name": "Child", "bystander": True, "at": [5, 40]},
    ],
}
NOT_CALLED = {"advice", "course", "erase", "add_picture"}  # slow or destructive; mypy still checks their keys


def closed(schema):
    """Return a schema whose objects take no undeclared key, unless they say that they do."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return strict | {key: closed(value) for key, value in schema.items()}


class CheckedTable(Table):
    """Validates every JSON reply against the schema of its route and status."""

    def __init__(self, server):
        super().__init__(server, SCENARIO)
        self.document, self.called = closed(self.http.get("/api/v1/openapi.json").json()), set()

    def request(self, method, path="", **options):
        answer = super().request(method, path, **options)
        paths = self.document["paths"]
        (route,) = (paths[each] for each in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), answer.url.path))
        operation = route[method.lower()]
        self.validate(answer.json(), operation["responses"][str(answer.status_code)]["content"]["application/json"])
        if answer.status_code == 200:
            self.called.add(operation["operationId"])
        return answer

    def validate(self, reply, content):
        Draft202012Validator(content["schema"] | {"components": self.document["components"]}).validate(reply)


def test_every_reply_has_only_the_keys_that_its_schema_declares(server):
    table = CheckedTable(server)
    page = "/pages/" + table.request("POST", "/pages", json={"title": "Ogre", "text": "Big"}).json()["id"]
    table.request("PATCH", page, json={"text": "Bigger", "old_text": "Big"})
    version = f"{page}/versions/{table.get(page + '/versions')['versions'][-1]['id']}"
    for method, path in [
        ("GET", page),
        ("GET", version),
        ("POST", version + "/restore"),
        ("DELETE", page + "/readers"),
    ]:
        table.request(method, path)
    table.request("POST", page + "/readers", json={"to": "everyone"})
    table.play("add-scene", name="Inn")
    table.play("ask", skill="climb")
    table.play("start-fight", dice=[8, 1])
    attack = {"actor": "Ann", "target": "Ogre", "approach": True}
    for player in (None, "Ann"):
        assert table.request("POST", "/odds", player=player, json={"do": "attack", **attack}).json()["odds"]["walk_ft"]
        assert table.get("/choices", player)["choices"]
    table.play("attack", **attack, dice=[4, 4, 4])
    for player in (None, "Ann"):
        for path in ("", "/log", "/pages", "/search?q=ogre", "/evenings", "/people"):
            table.get(path, player)
    assert [table.send(*sent, actor="Ann").status_code for sent in (["pass"], ["juggle"])] == [409, 422]
    table.play("end-fight")
    table.play("open-scene", scene="Inn")
    for path in ("", "/scenes", "/scenes/Inn", "/room"):
        table.get(path)
    for method, path in [("POST", "/room"), ("POST", "/room/revoke"), ("DELETE", page)]:
        table.request(method, path)
    operations = (each for route in table.document["paths"].values() for each in route.values())
    in_json = {each["operationId"] for each in operations if "application/json" in each["responses"]["200"]["content"]}
    assert in_json - table.called == NOT_CALLED
    with pytest.raises(ValidationError, match="'mood' was unexpected"):
        table.validate(
            table.get()["characters"]["Ann"] | {"mood": ""}, {"schema": {"$ref": "#/components/schemas/Figure"}}
        )


def test_the_docs_page_takes_all_its_files_from_this_server(server):
    http = Table(server, SCENARIO).http
    files = re.findall(r'(?:src|href)="([^"]+)"', http.get("/api/v1/docs").text)
    assert any(each.endswith("/ninja/swagger-ui-bundle.js") for each in files)
    assert all(each.startswith("/static/") and http.head(each).status_code == 200 for each in files)
