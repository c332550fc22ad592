"""Made-up network adapters for a real server. Nothing connects to their addresses."""

import json
import os

_MOCK = """
import json, pathlib, ifaddr
listed = pathlib.Path(__file__).with_name("adapters.json")
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in json.loads(listed.read_text()).items()
]
"""


def mock_adapters(server, folder, **first):
    """Before it starts. Gives a function that changes them."""

    def change(**adapters):
        (folder / "adapters.new").write_text(json.dumps(adapters))
        (folder / "adapters.new").replace(folder / "adapters.json")

    (folder / "sitecustomize.py").write_text(_MOCK)
    server.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), server.env.get("PYTHONPATH")]))
    server.fresh = True  # only a new interpreter reads sitecustomize.py
    change(**first)
    return change
