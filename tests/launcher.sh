#!/bin/bash
# Tests releng/run as a user with no display meets it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=../releng/setup/common.sh
. "$root/releng/setup/common.sh"
elsewhere=$(mktemp -d)
trap 'rm -rf "$elsewhere"' EXIT
cd "$elsewhere"
export COMMGLYPH_CACHE=$elsewhere/stores
unset DISPLAY WAYLAND_DISPLAY

fail() { echo "launcher test: $*" >&2; exit 1; }

rm -f "$root/target/example.png"
"$root/releng/run" >out
grep -q '^Main loop × 40 ' out || fail "the example's summary is not printed"
[ -s "$root/target/example.png" ] || fail "the example's picture is not written"

cp "$root/examples/patterns-1280.paje.gz" 'my trace'
ln -s "$root/releng/run" commglyph
./commglyph info 'my trace' --json >out 2>err
python3 -c 'import json; assert json.load(open("out"))["processes"] == 1280'
[ ! -s err ] || fail "an up-to-date command says more than its result: $(cat err)"

java=$(java_25_home)
if [ -n "$java" ]; then
  JAVA_HOME=$java ./commglyph info 'my trace' >out 2>err
  [ ! -s err ] || fail "Java 25 warns: $(cat err)"
fi

status=0
./commglyph info absent 2>err || status=$?
[ "$status: $(cat err)" = "1: commglyph: absent: no such file" ] || fail "a missing file gives $status: $(cat err)"
! ./commglyph info 'my trace' >/dev/full 2>err || fail "a full disk goes unnoticed"
./commglyph profile 'my trace' --show usage --csv 2>err | head -n 1 >out || fail "a reader that leaves early is an error: $(cat err)"
# An IDE that prints its arguments, and asks for a restart if it is given a trace.
mkdir -p ide/plugins
cat >Ide.java <<'JAVA'
public class Ide {
    public static void main(String[] words) {
        System.out.println(String.join(" ", words));
        System.exit(words[words.length - 1].endsWith("my trace") ? 24 : 0);
    }
}
JAVA
javac Ide.java
jar --create --main-class Ide --file ide/plugins/org.eclipse.equinox.launcher_1.jar Ide.class
DISPLAY=none COMMGLYPH_IDE=ide ./commglyph open 'my trace' --workspace space >out || fail "a restart ends the IDE"
[ "$(tail -n +2 out)" = "-showsplash -data $elsewhere/space" ] || fail "the IDE is started so: $(cat out)"
mkdir home
HOME=$elsewhere/home DISPLAY=none COMMGLYPH_IDE=ide ./commglyph open >out
[ "$(cat out)" = "-showsplash -data $elsewhere/home/.commglyph/workspace" ] || fail "the workspace is not in HOME: $(cat out)"
echo "The launcher works."
