set -eu
pg_dump() { [ "$DATABASE" = up ] && echo "all rows"; }
export -f pg_dump
DATABASE=up bash backup.sh .
DATABASE=down bash backup.sh . || true
kept=$(gzip -dc shop.sql.gz)
echo "the backup holds [$kept]"
[ "$kept" = "all rows" ]
