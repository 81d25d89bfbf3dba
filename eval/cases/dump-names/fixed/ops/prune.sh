#!/usr/bin/env bash
# Usage: prune.sh BACKUP_FOLDER. Keeps three backups.
set -euo pipefail
cd "$1"
printf '%s\n' *.gz | sort -t- -k3,3r -k2,2r -k1,1r | tail -n +4 | while read -r name; do rm -- "$name"; done
