"""Reading TOML and JSON files, and writing them atomically."""

import json
import os
import re
import shutil
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import tomli_w

from soterion import limits
from soterion.errors import BadInput
from soterion.names import fold

FORMAT = 3
_DEEP_KEY = re.compile(r"""(?<![\w-])(?:(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){40}""")
_POINT = re.compile(r"\[\n +(-?[\d.]+),\n +(-?[\d.]+),?\n *\]")
_RUN_OF_POINTS = re.compile(r"\[\n((?: +\[-?[\d.]+, -?[\d.]+\],?\n)++) *\]")
_USUAL_SLIPS = {
    "[“”]": "curly quotes cannot stand for straight ones",
    "\u00a0": "it holds a no-break space, which must be a plain one outside quotes",
    "\r(?!\n)": "its lines end in CR alone; save it with LF or CRLF",
    "(?m)^```": "remove the lines of ``` around it",
}


def read_document(path: Path) -> dict[str, Any]:
    return parse_document(read_file(path))


def read_file(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """Return a file's bytes. It reads at most `most` + 1, so that the caller can tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None


def parse_document(raw: bytes, most: int = limits.FILE_BYTES) -> dict[str, Any]:
    """Return a file's fields without `format`, which makes no difference to files that people type."""
    fields = parse_with_format(raw, most)[1]
    if not fields:
        raise BadInput("is empty")
    return fields


def parse_with_format(raw: bytes, most: int) -> tuple[int, dict[str, Any]]:
    """Return a file's format and its other fields."""
    if len(raw) > most:
        raise BadInput(f"is larger than the limit of {most:,} bytes")
    text = decode_text(raw)
    try:
        data = _load_json(text) if is_json(text) else _load_toml(text)
    except RecursionError:
        raise BadInput(f"nests more than {limits.NESTING} deep") from None
    except ValueError as error:
        hints = "".join(f"; {hint}" for sign, hint in _USUAL_SLIPS.items() if re.search(sign, text))
        raise BadInput(f"is not valid TOML or JSON: {error}{hints}") from None
    check_nesting(data)
    stated = [_read_format(data.pop(key)) for key in list(data) if fold(key) == "format"]
    data.pop("$schema", None)
    return max(stated, default=1), dict(data)


def is_json(text: str) -> bool:
    """Return whether a text is JSON and not TOML, judging by its opening brace."""
    return text.lstrip().startswith("{")


def decode_text(raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadInput(f"is not UTF-8 text (line {line}); save it again with the encoding UTF-8") from None


def _load_toml(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):  # tomllib would take minutes over it
        raise RecursionError
    return tomllib.loads(text, parse_float=_parse_float)


def _load_json(text: str | bytes) -> Any:
    return json.loads(text, object_pairs_hook=_refuse_repeats, parse_float=_parse_float)


def _parse_float(typed: str) -> float | str:
    """Parse a float, but keep one such as 1.200 as text: it may mean 1200, so its field must decide."""
    return typed if re.fullmatch(r"\+?[1-9]\d{0,2}\.\d{3}", typed) else float(typed)


def parse_json(raw: bytes) -> Any:
    """Parse the JSON body of a request."""
    try:
        data = _load_json(raw)
    except RecursionError:
        raise BadInput(f"the body nests more than {limits.NESTING} deep") from None
    except ValueError as error:
        raise BadInput(f"the body is not valid JSON: {error}") from None
    check_nesting(data)
    return data


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise BadInput(f"{Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return fields


def check_nesting(data: Any, depth: int = 0) -> None:
    if depth > limits.NESTING:
        raise BadInput(f"nests more than {limits.NESTING} deep")
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        check_nesting(inner, depth + 1)


def _read_format(number: Any) -> int:
    if isinstance(number, str) and re.fullmatch("[0-9]{1,9}", number):
        number = int(number)
    if type(number) is not int or number < 1:
        raise BadInput(f"format: should be a whole number such as {FORMAT}")
    if number > FORMAT:
        raise BadInput(f"is in format {number}, and this Soterion reads up to format {FORMAT}; upgrade Soterion")
    return number


def format_document(data: dict[str, Any], *, as_json: bool) -> str:
    stamped = {"format": FORMAT, **data}
    text = json.dumps(stamped, indent=2, ensure_ascii=False) + "\n" if as_json else tomli_w.dumps(stamped)
    # Both writers give every number a line. Neither breaks a line inside a string, so no text can match.
    text = _POINT.sub(r"[\1, \2]", text)
    text = _RUN_OF_POINTS.sub(lambda run: f"[{' '.join(run[1].split()).rstrip(',')}]", text)
    if (size := len(text.encode())) > limits.FILE_BYTES:
        raise BadInput(
            f"The file would be {size:,} bytes, and none above {limits.FILE_BYTES:,} can be opened, so it was not "
            "written. Remove some maps, scenes or entries first. A web table's export has no such limit."
        )
    return text


def write_document(path: Path, data: dict[str, Any]) -> None:
    replace_file(path, format_document(data, as_json=path.suffix.lower() == ".json").encode())


@contextmanager
def make_scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Make a temporary folder. On Windows, `tempfile` would try two billion names in a protected `parent`."""
    folder = parent / f"{prefix}{os.urandom(8).hex()}"
    # On Windows a private folder's rights would stay with a file that is moved out of it.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves it in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do more
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def replace_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Replace a file atomically, keeping its permissions and any symbolic link to it."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise BadInput(f"{path}: cannot be written: it is read-only")
        with make_scratch_folder(target.parent, ".soterion-") as folder:
            fresh = folder / "new"
            with fresh.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                flush_to_disk(file)
            if target.exists():
                shutil.copymode(target, fresh)
            fresh.replace(target)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
