"""Builds the Windows installer in dist/, on Linux: python3 dev.py package [--quick]

It needs micromamba, uv and makensis, and a network. The installer itself needs neither Python nor a network.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYTHON_VERSION = "3.11"
TOOLS = {
    "micromamba": "fetches Python for Windows from conda-forge. Its makers offer it as a single file.",
    "uv": "fetches the dependencies' wheels for Windows. Install it with: pipx install uv",
    "makensis": "makes the installer. On Debian or Ubuntu, install it with: sudo apt install nsis",
}
UNUSED_LIBRARY = shutil.ignore_patterns(
    "__pycache__", "ensurepip", "idlelib", "lib2to3", "site-packages", "test", "tkinter", "turtledemo"
)


def run(*command):
    if subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(f"The installer was not built. {command[0]} says why above.")


def fetch_python(environment):
    channel = ("--override-channels", "--channel", "conda-forge")
    target = ("--prefix", environment, "--platform", "win-64")
    run("micromamba", "create", "--yes", "--quiet", *channel, *target, f"python={PYTHON_VERSION}")


def copy_python(environment, program):
    """Copy what running needs. The DLLs go beside python.exe, where Windows finds them with no change to PATH."""
    shutil.copytree(environment / "Lib", program / "Lib", ignore=UNUSED_LIBRARY)
    shutil.copytree(environment / "DLLs", program / "DLLs", ignore=shutil.ignore_patterns("_test*", "_tkinter*"))
    for pattern in ("python.exe", "pythonw.exe", "*.dll", "Library/bin/*.dll"):
        for file in environment.glob(pattern):
            if not file.name.startswith(("tcl", "tk")):
                shutil.copy(file, program)
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if (licences := Path(package["extracted_package_dir"], "info/licenses")).is_dir():
            shutil.copytree(licences, program / "licences" / package["name"])


def add_soterion(program, scratch):
    run("uv", "build", "--quiet", "--wheel", "--out-dir", scratch / "wheel", ROOT)
    [wheel] = scratch.glob("wheel/*.whl")
    packages = program / "Lib/site-packages"
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION)
    options = ("--quiet", "--only-binary", ":all:", "--link-mode", "copy", "--python", sys.executable)
    run("uv", "pip", "install", *options, *windows, "--target", packages, wheel)
    # The commands are written for this computer, and the tests and translations are thousands of unused files.
    for pattern in ("bin", "numba/**/tests", "numpy/**/tests", "django/contrib/*/locale"):
        for folder in list(packages.glob(pattern)):
            shutil.rmtree(folder, ignore_errors=True)
    for name in ("start.py", "soterion.ico"):
        shutil.copy(HERE / name, program)


def make_installer(program, output, version, *, quick):
    size = sum(file.stat().st_size for file in program.rglob("*") if file.is_file())
    names = {"PROGRAM": program, "OUTPUT": output, "VERSION": version, "KILOBYTES": size // 1024}
    names["COMPRESSION"] = "SetCompress off" if quick else "SetCompressor /SOLID lzma"
    run("makensis", "-V2", "-WX", *(f"-D{name}={value}" for name, value in names.items()), HERE / "soterion.nsi")


def main():
    parser = argparse.ArgumentParser(prog="python3 dev.py package", description=__doc__.partition("\n\n")[2])
    parser.add_argument("--quick", action="store_true", help="do not compress, for a much larger installer at once")
    quick = parser.parse_args().quick
    if missing := [f"  {tool} {advice}" for tool, advice in TOOLS.items() if not shutil.which(tool)]:
        return "\n".join(["Building the Windows installer needs these programs, which are not on PATH:", *missing])
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    output = ROOT / f"dist/Soterion-{version}-setup.exe"
    output.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        print("Step 1 of 3: fetching Python for Windows", flush=True)
        fetch_python(scratch / "python")
        copy_python(scratch / "python", scratch / "program")
        print("Step 2 of 3: adding Soterion and its dependencies", flush=True)
        add_soterion(scratch / "program", scratch)
        print("Step 3 of 3: " + ("packing" if quick else "compressing, which takes some minutes"), flush=True)
        make_installer(scratch / "program", scratch / output.name, version, quick=quick)
        shutil.move(scratch / output.name, output)
    print(f"Built {output} ({output.stat().st_size / 1e6:.0f} MB)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
