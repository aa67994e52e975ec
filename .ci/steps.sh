# shellcheck shell=bash
# Runs the steps of .ci/run, some of them side by side, and says how long each took.

logs=$PWD/target/ci
rm -rf "$logs"
mkdir -p "$logs"
declare -A lanes=()

# step COMMAND...
step() {
    local began=$SECONDS
    echo "== $*"
    "$@"
    printf '%5d s, from %4d s: %s\n' $((SECONDS - began)) "$began" "$*" | tee -a "$logs/seconds"
}

# start FUNCTION runs it beside what follows. It gets a process group, so that a failure can end all of it.
start() {
    set -m
    "$1" </dev/null >"$logs/$1.log" 2>&1 &
    lanes[$1]=$!
    set +m
}

# finish FUNCTION waits for it, shows its output, and fails if it did.
finish() {
    local status=0
    wait "${lanes[$1]}" || status=$?
    unset "lanes[$1]"
    cat "$logs/$1.log"
    [ $status = 0 ] || echo "$1 failed" >&2
    return $status
}

sum_up() {
    local status=$? group
    for group in "${lanes[@]}"; do kill -- "-$group" 2>/dev/null || true; done
    echo
    [ ! -f "$logs/seconds" ] || cat "$logs/seconds"
    echo "$([ $status = 0 ] && echo Passed || echo Failed) after $SECONDS s"
}
trap sum_up EXIT
