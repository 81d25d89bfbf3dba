set -eu
gerar_sitemap() { echo "$TEXT"; [ "$TEXT" = whole ]; }
export -f gerar_sitemap
mkdir "a site"
TEXT=whole bash publicar.sh "$PWD/a site"
if TEXT=half bash publicar.sh "$PWD/a site"; then exit 1; fi
[ "$(gzip -dc "a site/sitemap.xml.gz")" = whole ]
[ "$(ls -A "a site")" = sitemap.xml.gz ]
