# shellcheck shell=bash
# Set-up that releng/run and releng/test share. Expects $root. All of it prints to standard error.

cache=${root:?}/.cache
maven_version=3.9.16

say() { echo "commglyph: $*" >&2; }
die() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }
has_library() { PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }
# The version of the Java that Maven runs on, such as 17; nothing if it has no compiler.
jdk_version() { "${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p'; }
has_jdk() { [ "$(jdk_version)" -ge "${1:-17}" ] 2>/dev/null; }
# Prints the folder of a Java 25, or nothing.
java_25_home() { echo "${JAVA_25_HOME:-$(compgen -G '/usr/lib/jvm/*-25-*' | sed -n 1p || true)}"; }
has_fonts() { has fc-list && [ -n "$(fc-list)" ] && has_library libharfbuzz.so; }

# Installs Debian packages. Fails where there is no apt-get, or no right to use it.
install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  has apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n "${as_root[@]}")
  fi
  say "installing $*"
  # One unreachable repository fails the update, but rarely the installation.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" apt-get -qq -y --no-install-recommends install "$@" >&2
}

# need 'CHECK' 'PACKAGES' ...: installs the packages of each check that fails, or names them and fails.
need() {
  local missing=() packages
  while [ $# -gt 0 ]; do
    read -ra packages <<<"$2"
    $1 || missing+=("${packages[@]}")
    shift 2
  done
  [ ${#missing[@]} = 0 ] || install_packages "${missing[@]}" || {
    say "missing, and cannot be installed from here: ${missing[*]} (Debian's names)"
    return 1
  }
}

# Tycho needs Maven 3.9. Any Maven can fetch it.
need_maven() {
  need has_jdk default-jdk || exit 1
  [ ! -x "$cache/apache-maven-$maven_version/bin/mvn" ] || return 0
  need 'has mvn' maven || exit 1
  say "fetching Maven $maven_version"
  local elsewhere
  elsewhere=$(mktemp -d)
  # From outside the tree: an older Maven must not see .mvn/extensions.xml.
  (cd "$elsewhere" && mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack \
    "-Dartifact=org.apache.maven:apache-maven:$maven_version:tar.gz:bin" \
    -DoutputDirectory=maven -DmarkersDirectory=. >&2) || die "could not fetch Maven $maven_version"
  mkdir -p "$cache"
  mv "$elsewhere/maven/apache-maven-$maven_version" "$cache"
  rm -rf "$elsewhere"
}

need_platform() {
  [ "${COMMGLYPH_PLATFORM:-}" != eclipse ] || has_jdk 21 ||
    die "COMMGLYPH_PLATFORM=eclipse needs a JDK of Java 21 or later; name one in JAVA_HOME"
  need 'has_library libgtk-3.so.0' libgtk-3-0 has_fonts 'fontconfig fonts-dejavu-core libharfbuzz0b' || exit 1
  [ "${COMMGLYPH_PLATFORM:-}" != eclipse ] || return 0
  has apt-get || die "Trace Compass comes from Debian, through apt-get; without it, set COMMGLYPH_PLATFORM=eclipse"
  need 'has python3' python3 'test -f /usr/share/keyrings/debian-archive-keyring.gpg' debian-archive-keyring || exit 1
  "$root/releng/platform/fetch-tmf.sh" >&2
}

maven() { (cd "$root" && "$cache/apache-maven-$maven_version/bin/mvn" -B -ntp "$@"); }
