#!/usr/bin/env bash
# Usage: prune.sh BACKUP_FOLDER. Keeps three backups.
set -euo pipefail
cd "$1"
printf '%s\n' *.gz | sort -r | tail -n +4 | while read -r name; do rm -- "$name"; done
