#!/usr/bin/env bash
# Usage: dump.sh SOURCE_FILE BACKUP_FOLDER DAY
set -euo pipefail
IFS=- read -r year month day <<<"$3"
gzip -c "$1" >"$2/$year-$month-$day.gz"
