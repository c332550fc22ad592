"""Turning a template and its data into a PDF. This runs in a child process, as Typst keeps the memory that it takes."""

import json
from importlib.resources import as_file, files
from io import BytesIO
from typing import Any


def typeset(template: str, data: dict[str, Any]) -> bytes:
    import typst

    with as_file(files(__package__) / "print" / template) as source:
        return bytes(typst.compile(str(source), font_paths=typst.Fonts(), sys_inputs={"data": json.dumps(data)}))


def join_pdfs(title: str, parts: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    whole = PdfWriter()
    for part in parts:
        whole.append(BytesIO(part), import_outline=False)
    whole.add_metadata({"/Title": title})
    whole.write(file := BytesIO())
    return file.getvalue()
