"""Formats the Python, templates, styles and scripts: python -m tools.formatting [--check]

The formatters' settings are in pyproject.toml. A line that they leave too long has to be broken by hand.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

import cssbeautifier
import jsbeautifier

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "src/soterion/web"
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
LONGEST_LINE = SETTINGS["ruff"]["line-length"]


def unformatted():
    """Each style and script that its formatter would change, with its new text."""
    for pattern, formatter in (("*.css", cssbeautifier), ("*.js", jsbeautifier)):
        for file in sorted(WEB.rglob(pattern)):
            text = file.read_text("utf-8")
            formatted = formatter.beautify(text, SETTINGS[formatter.__name__])
            if formatted != text:
                yield file, formatted


def long_lines():
    for file in sorted(each for each in WEB.rglob("*") if each.suffix in (".html", ".css", ".js")):
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            if len(line) > LONGEST_LINE:
                yield f"{file.relative_to(ROOT)}:{number}: is longer than {LONGEST_LINE} characters"


def main(check):
    ruff = ["ruff", "format", *["--check"] * check]
    djlint = ["djlint", str(WEB), *(["--check"] if check else ["--reformat", "--quiet", "--warn"])]
    faults = [
        f"{command[0]} failed"
        for command in (ruff, djlint)
        if subprocess.call([sys.executable, "-m", *command], cwd=ROOT)
    ]
    for file, formatted in unformatted():
        if check:
            faults.append(f"{file.relative_to(ROOT)}: is not formatted; run python -m tools.formatting")
        else:
            file.write_text(formatted, "utf-8", newline="\n")
    return "\n".join([*faults, *long_lines()]) or 0


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv))
