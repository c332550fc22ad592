"""Folders stay small, and tests and benchmarks share code only through their support packages."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
FORBIDDEN = re.compile(r"^ *(?:from|import) (?:\.|(?:tests|benchmarks)\b(?!\.support\b)).*", re.MULTILINE)


def test_no_test_or_benchmark_imports_another():
    files = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    assert Path(__file__) in files
    assert [(file.name, line) for file in files for line in FORBIDDEN.findall(file.read_text("utf-8"))] == []


def test_no_folder_has_more_than_18_modules():
    files = [file for top in ("src", "tests", "benchmarks", "tools") for file in (ROOT / top).rglob("*.py")]
    sizes = Counter(file.parent for file in files if file.stem != "__init__")
    assert {folder: size for folder, size in sizes.items() if size > 18} == {}
