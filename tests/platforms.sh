#!/bin/bash
# Tests how the build gets its target platforms, on a copy of the scripts and with no network. Needs .cache/apt.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
elsewhere=$(mktemp -d)
trap 'rm -rf "$elsewhere"' EXIT
cd "$elsewhere"
mkdir -p bin releng jdk/bin
cp -R "$root"/releng/{platform,setup} releng

fail() { echo "platform test: $*" >&2; exit 1; }

printf '#!/bin/sh\necho javac 17.0.9\n' >jdk/bin/javac
chmod +x jdk/bin/javac
! JAVA_HOME=$elsewhere/jdk COMMGLYPH_PLATFORM=eclipse root=$elsewhere bash -c '. releng/setup/common.sh; need_platform' 2>err ||
  fail "Trace Compass 12 is built with Java 17"
grep -q 'Java 21' err || fail "Java 21 is not asked for: $(cat err)"

if ! compgen -G "$root/.cache/apt/debs/*.deb" >/dev/null; then
  echo "Skipped the test of Debian's archive: this build has no packages from Debian."
  exit
fi
# An apt-get that knows no mirror, and for which only the archive has the packages.
cat >bin/apt-get <<END
#!/bin/sh
[ "\$1" != indextargets ] || exit 0
grep -q ' file:/archive ' "$elsewhere/.cache/apt/sources.list" || exit 100
case " \$* " in *' download '*) cp "$root"/.cache/apt/debs/*.deb . ;; esac
END
chmod +x bin/apt-get
export PATH=$elsewhere/bin:$PATH
! DEBIAN_MIRROR='' DEBIAN_ARCHIVE=file:/absent releng/platform/fetch-tmf.sh 2>err || fail "a failed download goes unnoticed"
grep -q DEBIAN_MIRROR err || fail "a failed download says: $(cat err)"
DEBIAN_MIRROR=file:/mirror DEBIAN_ARCHIVE=file:/archive releng/platform/fetch-tmf.sh
[ -s .cache/tmf/org.eclipse.tracecompass.tmf.core.jar ] || fail "the archive is not tried"
echo "The platforms are fetched and checked."
