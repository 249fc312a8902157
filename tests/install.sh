#!/bin/bash
# Installs the feature from the update site into a base installation that lacks it, starts that on the example, and
# double-clicks a glyph. Needs a finished build and a display.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out="$root/target/installed here"
rm -rf "$out"
mkdir -p "$out"
cp -R "$root/releng/product/target/products/org.commglyph.base.product/linux/gtk/x86_64" "$out/ide"

fail() { echo "install test: $*" >&2; exit 1; }
! compgen -G "$out/ide/plugins/org.commglyph.ui_*" >/dev/null || fail "the base installation has Commglyph already"

(cd "$out/ide" && java -Declipse.p2.mirrors=false -jar plugins/org.eclipse.equinox.launcher_*.jar -nosplash -consoleLog \
  -data @none -application org.eclipse.equinox.p2.director \
  -repository "file:${root// /%20}/releng/site/target/repository" -installIU org.commglyph.feature.feature.group)

COMMGLYPH_IDE=$out/ide "$root/releng/run" open "$root/examples/patterns-1280.paje.gz" --workspace "$out/workspace" &
trap 'kill $!; wait $! || true' EXIT

# The window's title ends in the name of the active editor's file.
window=$(timeout 180 xdotool search --sync --onlyvisible --name 'patterns-1280') || fail "the trace did not open"
xdotool windowmove "$window" 0 0 windowsize "$window" 1600 1000
for _ in $(seq 30); do
  sleep 2
  xdotool mousemove 600 300 click --repeat 2 --delay 60 1
  ! xdotool search --onlyvisible --name 'patterns\.c' >/dev/null || jumped=yes
  [ -z "${jumped:-}" ] || break
done
[ -n "${jumped:-}" ] || fail "a double click on the chart did not open patterns.c"
! grep -s -A3 '^!ENTRY [^ ]* 4 ' "$out/workspace/.metadata/.log" || fail "errors were logged"
echo "Installed, opened the example and jumped to its source."
