#!/usr/bin/env bash
set -eu
umask 077

folder=${1:?usage: backup.sh FOLDER}
draft="$folder/shop.sql.gz.new"
trap 'rm -f -- "$draft"' EXIT

pg_dump shop | gzip > "$draft"
gzip -t "$draft"
mv -- "$draft" "$folder/shop.sql.gz"
