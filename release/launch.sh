# shellcheck shell=sh disable=SC2154
# Starts the JVM, for a release's bin/serai and for a checkout's launcher. The script that reads this one in sets:
#   jar, options   serai.jar and jvm.options
#   examples       manifests to train on
#   java_home      the JVM's folder; if it is empty, java is taken from the PATH

fail() {
  echo "serai: $1" >&2
  exit 2
}

java=$(command -v "${java_home:+$java_home/bin/}java" || true)
[ -x "$java" ] ||
  fail "There is no java${java_home:+ in $java_home/bin}; install Java 17 or later, or set JAVA_HOME to one."

# train FILE: writes the classes that a run loads as a class-data archive, which halves the time to start.
# Java 24 and later also link them there; earlier ones do not know that flag.
train() (
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  "$java" "@$options" -XX:+UseSerialGC -Xshare:off -XX:DumpLoadedClassList="$1.classes" \
    -cp "$jar" dev.serai.cli.Training "$examples" "$1.kubeconfig" &&
    "$java" -XX:+UseSerialGC -Xshare:dump -XX:+IgnoreUnrecognizedVMOptions -XX:+AOTClassLinking \
      -XX:SharedClassListFile="$1.classes" -XX:SharedArchiveFile="$1" -cp "$jar"
)

# keep_class_data FOLDER: sees to the archive there. One fits one JVM, and one jar in one place.
# If training fails, the archive is left empty; if the folder cannot be written, there is none. Serai then starts more slowly.
keep_class_data() {
  archive=$1/serai-$({ ls -lLn "$java" && echo "$jar"; } | cksum | cut -d' ' -f1).jsa
  # The archive bears the jar's time, since a jar that is unpacked over another may be the older one.
  if [ -f "$archive" ] && [ -z "$(find "$jar" -newer "$archive"; find "$archive" -newer "$jar")" ]; then return; fi
  mkdir -p "$1" 2>/dev/null && draft=$(mktemp -d "$1/training.XXXXXX" 2>/dev/null) || return 0
  trap 'rm -rf "$draft"; exit 2' HUP INT TERM
  train "$draft/archive" </dev/null >/dev/null 2>&1 || { rm -f "$draft/archive" && : >"$draft/archive"; }
  find "$1" -name 'serai-*.jsa' -ctime +30 -exec rm -f {} +
  touch -r "$jar" "$draft/archive"
  mv -f "$draft/archive" "$archive"
  rm -rf "$draft"
  trap - HUP INT TERM
}

# launch ARGUMENTS: becomes Serai. JAVA_OPTS overrides the flags.
launch() {
  # With -jar, the JVM would read the jar's directory twice.
  set -- -cp "$jar" dev.serai.cli.Serai "$@"
  # shellcheck disable=SC2086
  set -- -Xmx2g ${JAVA_OPTS-} "$@"
  # The JVM refuses two collectors, wherever they are named.
  case "${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *-XX:+Use*GC*) ;;
    *) set -- -XX:+UseSerialGC "$@" ;;
  esac
  if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" "$@"; fi
  exec "$java" "@$options" "$@"
}
