set -eu
mkdir backups
echo data >data
for day in 2024-01-29 2024-01-30 2024-01-31 2024-02-01; do bash ops/dump.sh data backups "$day"; done
bash ops/prune.sh backups
[ -f backups/01-02-2024.gz ] || { echo "the newest backup is gone"; exit 1; }
[ ! -f backups/29-01-2024.gz ]
