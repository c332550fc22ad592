import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    source = ROOT / "src"
    files = [each for each in source.glob("soterion/**/*") if each.is_file() and "__pycache__" not in each.parts]
    wanted = {each.relative_to(source).as_posix() for each in files if not each.name.startswith(".")}
    assert {".py", ".html", ".js", ".css", ".toml", ".typ", ".webp"} <= {Path(each).suffix for each in wanted}
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as built:
        assert wanted - set(built.namelist()) == set()
        manual = {"mkdocs.yml", "docs/guide/start.md", "docs/pictures/map.png", "docs/reference/rules.md"}
        assert {f"soterion_manual/{each}" for each in manual} <= set(built.namelist())


@pytest.mark.skipif(os.name == "nt", reason="its commands are shell scripts")
def test_dev_py_finds_the_source_where_the_editable_install_does_not(tmp_path):
    """In a clone that is set up, with a stand-in for the package and no .pth file, as when iCloud hides it.

    The clone has also been moved since.
    """
    clone = tmp_path / "José"
    (clone / "src").mkdir(parents=True)
    (clone / "src/soterion.py").write_text("import sys; print('found', *sys.argv[1:])")
    (clone / "pyproject.toml").write_text("")
    shutil.copy(ROOT / "dev.py", clone)
    venv.create(clone / ".venv", symlinks=True)
    (clone / ".venv/installed.txt").write_text(f"{hashlib.sha256(b'').hexdigest()} .")
    for name in ("pip", "soterion"):
        (clone / ".venv/bin" / name).write_text("#!/where/the/folder/was/python\nimport soterion")
        (clone / ".venv/bin" / name).chmod(0o700)

    def printed(*command):
        return subprocess.run(command, env={"PATH": os.defpath}, capture_output=True, text=True, check=True).stdout

    assert printed(sys.executable, clone / "dev.py", "demo", "--lan") == "found serve --lan\n"
    assert printed(sys.executable, clone / "dev.py", "run", "rules") == "found rules\n"
