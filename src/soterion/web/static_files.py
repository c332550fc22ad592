"""Scripts and styles. Their addresses hold a checksum of them all, so a browser keeps them until one changes."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from servestatic import ServeStatic

_WEB = Path(__file__).parent
_COMMON_STYLES = "styles/common.css"


def _find_folders() -> dict[str, Path]:
    """A script's address follows its path, so that imports between scripts work both on the disk and in a browser."""
    ours = (folder for kind in ("scripts", "styles") for each in (kind, f"*/{kind}") for folder in _WEB.glob(each))
    folders = {folder.relative_to(_WEB).as_posix(): folder for folder in sorted(ours)}
    # Only Leaflet's own files are wanted of django-leaflet, so it is not imported.
    for package in ("django_htmx", "ninja", "leaflet"):
        if (found := find_spec(package)) and found.origin:
            folders[package] = Path(found.origin).parent / "static" / package
    return folders


def make_checksum(folders: Iterable[Path]) -> str:
    checksum = 0
    for folder in folders:
        for file in sorted([*folder.rglob("*.js"), *folder.rglob("*.css"), *folder.rglob("*.svg")]):
            checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"


_FOLDERS = _find_folders()
STATIC_URL = f"/static/{make_checksum(_FOLDERS.values())}/"


def _list_files() -> dict[str, str]:
    """Return the files' paths by their addresses."""
    # Pages ask for this to learn that the server is back, which may be after an upgrade.
    found = {"/static/styles/mark.svg": str(_WEB / "styles/mark.svg")}
    for name, folder in _FOLDERS.items():
        for inner, _, files in os.walk(folder):
            address = STATIC_URL + (name / Path(inner).relative_to(folder)).as_posix()
            found |= {f"{address}/{file}": f"{inner}{os.sep}{file}" for file in files}
    return found


def _join_styles(sheet: Path) -> bytes:
    """Put each imported sheet in the place of its `@import`, so that a page needs one request for them all."""
    return re.sub(rb'@import "(.+)";', lambda line: (sheet.parent / line[1].decode()).read_bytes(), sheet.read_bytes())


def serve_static_files(application: WSGIApplication) -> WSGIApplication:
    """Return an application that answers for the static files, and passes other requests on."""
    files = ServeStatic(None, max_age=0, immutable_file_test=f"^{STATIC_URL}")
    listed, styles = _list_files(), _join_styles(_WEB / _COMMON_STYLES)

    def send_styles(start_response: StartResponse) -> Iterator[bytes]:
        headers = {"Content-Type": "text/css; charset=utf-8", "Content-Length": str(len(styles))}
        start_response("200 OK", [*headers.items(), ("Cache-Control", f"max-age={files.FOREVER}, public, immutable")])
        yield styles

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == STATIC_URL + _COMMON_STYLES:
            return send_styles(start_response)
        if path in listed and path not in files.files:  # adding them all would slow each start, and few are used
            files.add_file_to_dictionary(path, listed[path])
        chosen: WSGIApplication = files if path in files.files else application
        return chosen(environ, start_response)

    return answer
