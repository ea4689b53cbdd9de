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

# fits ARCHIVE: it bears the jar's time, since a jar that is unpacked over another may be the older one.
fits() {
  [ -f "$1" ] && [ -z "$(find "$jar" -newer "$1"; find "$1" -newer "$jar")" ]
}

# use_class_data FOLDER: names the archive there. One fits one JVM, and one jar in one place.
use_class_data() {
  cache=$1
  archive=$1/serai-$({ ls -lLn "$java" && echo "$jar"; } | cksum | cut -d' ' -f1).jsa
}

# keep_class_data: makes that archive unless it is there, or another launcher is making it.
# If training fails, the archive is left empty; if the folder cannot be written, there is none. Serai then starts more slowly.
keep_class_data() (
  if fits "$archive"; then return; fi
  draft=$archive.training
  mkdir -p "$cache" 2>/dev/null || return 0
  find "$cache" -name 'serai-*' -prune \( -name '*.training' -mmin +10 -o -ctime +30 \) -exec rm -rf {} +
  mkdir "$draft" 2>/dev/null || return 0
  trap 'rm -rf "$draft"; exit 2' HUP INT TERM
  train "$draft/archive" </dev/null >/dev/null 2>&1 || { rm -f "$draft/archive" && : >"$draft/archive"; }
  touch -r "$jar" "$draft/archive"
  mv -f "$draft/archive" "$archive"
  rm -rf "$draft"
)

# In the background, so that no command waits for it.
keep_class_data_later() {
  if [ -n "${cache-}" ] && ! fits "$archive"; then (keep_class_data &) </dev/null >/dev/null 2>&1 8<&-; fi
}

# launch ARGUMENTS: runs Serai and exits with its status. JAVA_OPTS overrides the flags.
launch() {
  # A short command keeps nearly all that outlives one collection, so nothing is copied twice.
  case ${1-} in
    run | sandbox) lasting=yes tuning= ;;
    *) lasting='' tuning='-Xmn32m -XX:InitialHeapSize=192m -XX:MaxTenuringThreshold=0 -XX:MinHeapFreeRatio=40 -XX:-UsePerfData -Dserai.findings-status=91' ;;
  esac
  given="${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
  # Serai's own sizes must fit into whatever heap the user gives.
  case $given in
    *-Xm* | *HeapSize* | *-XX:+Use*GC*) tuning="-Xms32m -Xmn16m ${tuning##* }" ;;
  esac
  # With -jar, the JVM would read the jar's directory twice.
  set -- -cp "$jar" dev.serai.cli.Serai "$@"
  # shellcheck disable=SC2086
  set -- -Xmx2g $tuning -Djava.io.tmpdir="${TMPDIR:-/tmp}" -XX:ErrorFile="${TMPDIR:-/tmp}/serai-crash-%p.log" ${JAVA_OPTS-} "$@"
  # The JVM refuses two collectors, wherever they are named.
  case $given in
    *-XX:+Use*GC*) ;;
    *) set -- -XX:+UseSerialGC "$@" ;;
  esac
  if [ -s "$archive" ]; then set -- -XX:SharedArchiveFile="$archive" -XX:+VerifySharedSpaces "$@"; fi
  # Serai removes an archive that the JVM has passed over, unless a flag of the user's may be why.
  if [ -s "$archive" ] && [ -n "${cache-}" ] && [ "$given" = '   ' ]; then set -- -Dserai.class-data="$archive" "$@"; fi
  set -- "@$options" "$@"

  # What supervises a server needs the JVM's own process.
  if [ -n "$lasting" ]; then
    # A JVM that has made the class data is known to start, unless it is given other flags.
    if [ ! -s "$archive" ] || [ "$given" != '   ' ]; then
      "$java" --dry-run "$@" </dev/null >&2 || fail "Java could not start; see its message above, and check JAVA_OPTS."
    fi
    keep_class_data_later
    exec "$java" "$@"
  fi

  # A shell hears signals only while it waits for a job in the background, and such a job ignores SIGINT.
  ended='' jvm=''
  trap 'ended=129; kill $jvm 2>/dev/null || :' HUP
  trap 'ended=130; kill $jvm 2>/dev/null || :' INT
  trap 'ended=143; kill $jvm 2>/dev/null || :' TERM
  { command exec 8<&0; } 2>/dev/null || exec 8</dev/null
  "$java" "$@" <&8 8<&- &
  jvm=$! status=0
  if [ -n "$ended" ]; then kill "$jvm"; fi
  wait "$jvm" || status=$?
  while [ -n "$ended" ] && kill -0 "$jvm" 2>/dev/null; do wait "$jvm" || status=$?; done
  if [ -n "$ended" ] && [ "$status" != 0 ]; then exit "$ended"; fi
  keep_class_data_later
  case $status in
    0 | 2) exit "$status" ;;
    91) exit 1 ;;
    *) fail "Java ended with status $status before Serai had an answer; see its message above, and check JAVA_OPTS and the memory." ;;
  esac
}
