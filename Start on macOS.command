#!/bin/sh
# Double-click this file to start Soterion.
exec sh "$(dirname "$0")/tools/start.sh" "$@"
