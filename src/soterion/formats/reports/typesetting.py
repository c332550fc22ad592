"""Turning a template and its data into a PDF. This runs in a child process, as Typst keeps the memory that it takes."""

from importlib.resources import as_file, files
from io import BytesIO


def typeset(template: str, data: str) -> bytes:
    """Typeset `data`, which is JSON. Unpickling the engine's own classes would make the child load the engine."""
    import typst

    with as_file(files(__package__) / "print" / template) as source:
        return bytes(typst.compile(str(source), font_paths=typst.Fonts(), sys_inputs={"data": data}))


def join_pdfs(title: str, parts: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    whole = PdfWriter()
    for part in parts:
        whole.append(BytesIO(part), import_outline=False)
    whole.add_metadata({"/Title": title})
    whole.write(file := BytesIO())
    return file.getvalue()
