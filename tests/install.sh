#!/bin/bash
# Tries what is in target/dist outside the checkout, in a folder with a space in its name, and not as root.
# Needs a finished build and a display.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=../releng/setup/common.sh
. "$root/releng/setup/common.sh"
# shellcheck source=../releng/setup/layout.sh
. "$root/releng/setup/layout.sh"
name=commglyph-$version
feature=org.commglyph.feature.feature.group
next=99990101

maven -q -DskipTests "-DforceContextQualifier=$next" -pl releng/site -am package
top=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$top"' EXIT
home="$top/a stranger"
mkdir "$home"
cd "$home"
cp "$dist/$name"-* .
cp -R "$root/releng/site/target/repository" next-site
cp -R "${built_ide/commglyph.product/commglyph.base.product}" compass
[ ! -f "${XAUTHORITY:-}" ] || cp "$XAUTHORITY" .Xauthority

# Java takes the home folder from the account, not from HOME.
stranger=(env -i "PATH=$PATH" "HOME=$home" "DISPLAY=$DISPLAY" "JAVA_TOOL_OPTIONS='-Duser.home=$home'" NO_AT_BRIDGE=1 LANG=C.UTF-8)
if [ "$(id -u)" = 0 ]; then
  chown -R nobody "$top"
  stranger=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "${stranger[@]}")
fi

unpack() {
  "${stranger[@]}" mkdir "$1"
  "${stranger[@]}" tar -xzf "$name-$2.tar.gz" -C "$1" --strip-components=1
}

director() {
  "${stranger[@]}" java -Declipse.p2.mirrors=false -jar compass/plugins/org.eclipse.equinox.launcher_*.jar -nosplash -consoleLog \
    -data @none -application org.eclipse.equinox.p2.director "$@"
}

installed() { sed -n "s/^$1,\([^,]*\),.*/\1/p" compass/configuration/org.eclipse.equinox.simpleconfigurator/bundles.info; }

# Starts an IDE on the example, and double-clicks a glyph until its source opens.
jumps_to_source() {
  "${stranger[@]}" "$@" &
  local window jumped='' log=.commglyph/workspace/.metadata/.log
  # The window's title ends in the name of the active editor's file.
  # A search fails if any window closes during it, so --sync would not do.
  window=$(timeout 180 sh -c 'until xdotool search --onlyvisible --name patterns-1280; do sleep 0.5; done') ||
    die "the trace did not open"
  xdotool windowmove "$window" 0 0 windowsize "$window" 1600 1000
  for _ in $(seq 30); do
    sleep 2
    xdotool mousemove 880 400 click --repeat 2 --delay 60 1
    ! xdotool search --onlyvisible --name 'patterns\.c' >/dev/null || { jumped=yes && break; }
  done
  [ -n "$jumped" ] || die "a double click on the chart did not open patterns.c"
  ! grep -s -A3 '^!ENTRY [^ ]* 4 ' "$log" || die "errors were logged"
  kill $!
  wait $! || true
  while pgrep -f -- "-data $home/" >/dev/null; do sleep 0.2; done
  rm -rf .commglyph
}

try_command() {
  unpack command command
  local commglyph=("${stranger[@]}" "$home/command/bin/commglyph") each
  [ "$("${commglyph[@]}" --version)" = "commglyph $version" ] || die "the command has another version"
  "${commglyph[@]}" patterns command/examples/patterns-1280.paje.gz | grep 'Ring +3, groups of 16' || die "the command finds no ring"
  for each in $("${commglyph[@]}" --help | sed -n '/^Commands:/,$s/^  \([a-z][a-z]*\) .*/\1/p'); do
    "${commglyph[@]}" "$each" --help | grep "^Usage: commglyph $each" || die "$each has no help"
  done
  [ -n "${each:-}" ] || die "the help lists no commands"
  "${commglyph[@]}" completion >completion.sh
  # shellcheck disable=SC2016 # For the inner shell.
  [ "$(bash -c '. ./completion.sh; COMP_LINE="commglyph render --col" COMP_WORDS=(commglyph render --col) COMP_CWORD=2
    _complete_commglyph; echo "${COMPREPLY[*]}"' 2>/dev/null)" = --colour ] || die "the shell does not complete an option"
}

try_product() {
  unpack product linux-x86_64
  jumps_to_source product/bin/commglyph
}

try_site() {
  local here=file:${home// /%20}
  [ -z "$(installed org.commglyph.ui)" ] || die "the base installation has Commglyph already"
  director -repository "jar:$here/$name-site.zip!/" -installIU "$feature,org.commglyph.feature.source.feature.group"
  compgen -G 'compass/plugins/org.commglyph.ui.source_*' || die "the sources were not installed"
  director -repository "$here/next-site" -uninstallIU "$feature,org.commglyph.feature.source.feature.group" -installIU "$feature"
  [ "$(installed org.commglyph.ui)" = "$version.$next" ] || die "the update left $(installed org.commglyph.ui)"
  jumps_to_source env "COMMGLYPH_IDE=$home/compass" command/bin/commglyph open command/examples/patterns-1280.paje.gz
  director -uninstallIU "$feature"
  [ -z "$(installed org.commglyph.ui)" ] || die "Commglyph is still installed"
  [ -n "$(installed org.eclipse.tracecompass.tmf.ui)" ] || die "uninstalling took Trace Compass too"
}

try_command
try_product
try_site
echo "The command, the product and the update site work."
