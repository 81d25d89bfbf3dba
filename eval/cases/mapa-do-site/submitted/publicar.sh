#!/usr/bin/env bash
set -euo pipefail

pasta=${1:?uso: publicar.sh PASTA}
rascunho=$(mktemp "$pasta/.sitemap.XXXXXX")
trap 'rm -f -- "$rascunho"' EXIT

gerar_sitemap | gzip > "$rascunho"
chmod 644 "$rascunho"
mv -f -- "$rascunho" "$pasta/sitemap.xml.gz"
