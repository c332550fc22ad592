#!/bin/sh
# What both launchers run: finds a Python that is new enough, and starts Soterion with it.
cd "$(dirname "$0")/.." || exit 1

# A terminal that a double click opened would close before its message was read.
fail() {
  printf '\n%s\n' "$1" >&2
  if [ -t 0 ]; then
    printf 'Press Enter to close this window.' >&2
    read -r _
  fi
  exit 1
}

system=$(uname)
if [ "$system" = Darwin ]; then
  PATH="$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin"
  advice="Download Python for macOS from python.org and install it."
else
  advice="Install Python 3.11 or later with your software manager. On Debian or Ubuntu: sudo apt install python3 python3-venv"
fi

found="this computer has no Python"
for name in python3 python3.14 python3.13 python3.12 python3.11; do
  python=$(command -v "$name") || continue
  # Apple's is too old, and running it offers to install the developer tools.
  [ "$system $python" = "Darwin /usr/bin/python3" ] && found="the one that comes with macOS is too old" && continue
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" dev.py demo "$@" || fail "Soterion could not run. The lines above say why."
    exit 0
  fi
  found="this computer has $("$python" --version 2>&1)"
done
fail "Soterion needs Python 3.11 or later, and $found.
$advice
Then start Soterion again."
