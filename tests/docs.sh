#!/bin/bash
# Runs each commglyph command in the manual's "sh" blocks, page by page, in a folder that has the examples.
# Each line of a "text" block after it must be in what it printed. Blocks of other kinds are not run.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=../releng/setup/common.sh
. "$root/releng/setup/common.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir bin
ln -s "$root/releng/run" bin/commglyph
cp -R "$root/examples" .
export PATH=$work/bin:$PATH COMMGLYPH_CACHE=$work/stores
gzip -dc examples/simulated.paje.gz >trace.paje

commands=0
for page in "$root"/README.md "$root"/docs/*.md; do
  block=''
  while IFS= read -r line; do
    case $block:$line in
    *:'```'*) block=${line#'```'} ;;
    'sh:commglyph open'*) ;; # Needs a display; install.sh runs it.
    sh:commglyph\ * | 'sh:source <(commglyph '*)
      timeout 60 bash -eo pipefail -c "$line" </dev/null >printed 2>errors || die "$page: $line: $(cat errors)"
      commands=$((commands + 1))
      ;;
    text:*) grep -qF -- "$line" printed || die "$page shows a line that was not printed: $line" ;;
    esac
  done <"$page"
  for link in $(grep -oE '\]\([^)#:]+[)#]' "$page" | tr -d ']()#'); do
    [ -e "$(dirname "$page")/$link" ] || die "$page links to $link, which is missing"
  done
done
[ $commands -gt 0 ] || die "the manual shows no commands"
echo "The manual's $commands commands work."
