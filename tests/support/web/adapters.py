"""Made-up network adapters for a real server. Nothing connects to their addresses."""

import json

_MOCK = """
import json, pathlib, ifaddr
listed = pathlib.Path({file!r})
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in json.loads(listed.read_text()).items()
]
"""


def mock_adapters(server, folder, **first):
    """Before it starts. Gives a function that changes them."""

    def change(**adapters):
        (folder / "adapters.new").write_text(json.dumps(adapters))
        (folder / "adapters.new").replace(folder / "adapters.json")

    server.prelude = _MOCK.format(file=str(folder / "adapters.json"))
    change(**first)
    return change
