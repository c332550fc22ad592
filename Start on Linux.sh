#!/bin/sh
# Double-click this file to start Soterion. If you are reading it in an editor, close that,
# right-click the file, and choose "Run as a Program".
start="$(cd "$(dirname "$0")" && pwd)/tools/start.sh"
[ -t 1 ] && exec sh "$start" "$@"

# A file manager gives it no terminal, so open one, in which progress and messages can be seen.
if [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "kgx --" "konsole -e" "xfce4-terminal -x" "mate-terminal -x" \
    "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$start" "$@"
  done
fi

# With no terminal to be had, a failure is opened as a text file.
errors="$(mktemp -d)/soterion-errors.txt"
sh "$start" "$@" 2>"$errors" </dev/null && exec rm -r "${errors%/*}"
cat "$errors" >&2
[ -n "$DISPLAY$WAYLAND_DISPLAY" ] && xdg-open "$errors"
exit 1
