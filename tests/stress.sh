#!/bin/bash
# usage: tests/stress.sh [FOLDER]
# Tests the command in FOLDER, or else the one that releng/run builds, as batch jobs meet it: with no locale, among other
# users, and killed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
[ $# -gt 0 ] || "$root/releng/run" --version >/dev/null
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
chmod 755 "$top"
cp -R "${1:-$root/.cache/command}" "$top/prögram"
cd "$top"
cp "$root/examples/patterns-1280.paje.gz" trace.gz
chmod -R a+rX .
commglyph=$top/prögram/bin/commglyph
export COMMGLYPH_CACHE=$top/stores
unset XDG_CACHE_HOME JAVA_OPTS
umask 022

fail() { echo "stress test: $*" >&2; exit 1; }

umlauts() (
  rm -rf größe
  mkdir -p größe/läufe
  cd größe
  printf 'State, rank-0, MPI_STATE, 0, 1, 1, 0, größe_計算\n' >läufe/spür.csv
  tar -cf päck.tar läufe
  unset LANG "${!LC_@}"
  local in_locale=(env "$@" "COMMGLYPH_CACHE=$PWD/spëicher" "$commglyph")
  "${in_locale[@]}" profile päck.tar | grep 'größe_計算' >/dev/null || fail "with $* an archive's trace is not printed"
  "${in_locale[@]}" export läufe -o "$PWD/ërgebnis.paje"
  grep -q 'größe_計算' ërgebnis.paje || fail "with $* no output is written"
  [ -n "$(ls spëicher)" ] || fail "with $* the cache is another folder"
  [ "$("${in_locale[@]}" info fëhlt 2>&1)" = "commglyph: fëhlt: no such file" ] || fail "with $* a name is misspelt"
)
umlauts LC_ALL=POSIX
umlauts LANG=xx_XX.UTF-8
umlauts LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8
# A change is noticed also in a file whose name is in Latin-1.
mkdir latin
for name in before afterwards; do
  echo "State, rank-0, MPI_STATE, 0, 1, 1, 0, $name" >latin/$'sp\xfcr.csv'
  "$commglyph" profile latin | grep $name >/dev/null || fail "an outdated store is opened"
done
LC_ALL=POSIX prögram/lib/archive-classes
[ -s prögram/lib/classes.jsa ] || fail "the classes are not archived"

# The usual cache is private, also one that is there already.
mkdir -p home/.cache/commglyph
HOME=$top/home COMMGLYPH_CACHE='' "$commglyph" info trace.gz >/dev/null
[ "$(stat -c %a home/.cache/commglyph)" = 700 ] || fail "the usual cache is open to others"
(umask 077 && COMMGLYPH_CACHE=own "$commglyph" info trace.gz >/dev/null)
[ "$(stat -c %a own own/* | xargs)" = "700 600" ] || fail "a strict umask is ignored"
install -m 600 trace.gz secret.gz
COMMGLYPH_CACHE=open "$commglyph" index secret.gz >/dev/null
[ "$(stat -c %a open/* | sort -u)" = 600 ] || fail "a private trace's store is open to others"
install -m 600 /dev/null secret.svg
"$commglyph" render trace.gz -o secret.svg >/dev/null
[ "$(stat -c %a secret.svg)" = 600 ] || fail "replacing a private file opens it to others"

if [ "$(id -u)" = 0 ] && command -v setpriv >/dev/null; then
  as() { setpriv --reuid="$1" --regid=50000 --clear-groups "$commglyph" "${@:2}"; }
  tar -xf "$root/tests/resources/traces/patterns-subcomm-scorep-16.tar.xz" --one-top-level=otf2
  chmod -R a+rX otf2
  install -d -m 1777 common
  export COMMGLYPH_CACHE=$top/common
  as 50001 index otf2 --part 0/2 >/dev/null
  as 50002 index otf2 --part 1/2 >/dev/null
  as 50003 index otf2 --join >/dev/null || fail "one user cannot join others' parts"
  as 50001 patterns otf2 >/dev/null
  [ "$(stat -c %u common/*.store)" = 50003 ] || fail "a second user builds the store again"
  # So small a heap puts the analysis into a scratch file.
  chmod 755 common
  JAVA_OPTS=-Xmx11m as 50002 patterns otf2 >/dev/null || fail "a cache that may only be read is of no use"
  chmod 1777 common
  find otf2 -name '*.otf2' -exec touch {} +
  ! as 50002 info otf2 2>err || fail "another user's store is replaced"
  grep -q 'only its owner may replace it' err || fail "another user's outdated store gives: $(cat err)"
  ! as 50002 cache --clear 2>err || fail "clearing is silent about others' stores"
  export COMMGLYPH_CACHE=$top/stores
else
  echo "skipped: other users need root and setpriv"
fi

if strace -o /dev/null true 2>/dev/null; then
  strace -f -y -o calls -e trace=fsync,rename,renameat,renameat2 env COMMGLYPH_CACHE="$top/forced" \
    "$commglyph" index trace.gz --digest run.digest >/dev/null
  order=$(sed -nE 's/.*fsync\([0-9]+<[^>]*\.tmp>.*/file/p; s/.*fsync\(.*/folder/p; s/.* rename[a-z2]*\(.*/name/p' calls | xargs)
  [ "$order" = "file name folder file name folder" ] || fail "a store and a digest reach the disk so: $order"
else
  echo "skipped: strace is absent or may not trace"
fi

# A run that is stopped while it unpacks keeps its files, until it is killed.
"$commglyph" cache --clear >/dev/null
mkdir large
echo 'State, rank-0, MPI_STATE, 0, 1, 1, 0, f' >large/trace.csv
head -c 200M /dev/zero >large/padding
tar -czf large.tar.gz large/trace.csv large/padding
"$commglyph" info large.tar.gz >/dev/null &
until compgen -G 'stores/unpacked*/files' >/dev/null; do kill -0 $! && sleep 0.01; done
kill -STOP $!
"$commglyph" cache --clear >/dev/null
left=$(ls stores)
kill -KILL $!
wait $! 2>/dev/null || true
[ -n "$left" ] || fail "clearing takes a living run's files"
"$commglyph" cache --clear >/dev/null
[ -z "$(ls stores)" ] || fail "clearing leaves a killed run's $(ls stores)"
echo "The command works under stress."
