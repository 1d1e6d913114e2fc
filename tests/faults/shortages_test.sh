#!/bin/sh
# Runs commands short of something: with the allocations and threads of each call stack refused in
# turn, once and then for good, and under caps on memory, on the size of files and on open files. A
# command must give its usual results, or end with status 1 and a message that names the shortage;
# and any file that it leaves is whole.
#
# Of each sort of shortage it tries FAULTS, evenly spread, on each command whose name has COMMANDS in it.
set -eu
export LC_ALL=C
throng=$(realpath "${THRONG:-build/throng}") most=${FAULTS:-4} wanted=${COMMANDS:-}
saboteur=$(realpath build/plain/saboteur.so)
examples=$(realpath "$(dirname "$0")/../../config")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset DISPLAY WAYLAND_DISPLAY
failures=0

# What differs between two equal runs.
timeless() {
    sed -E '/wall|_ns"|"system"|second|[0-9] (ms|s|µs)\b|created|[0-9]{4}-[0-9]{2}-[0-9]{2}/d' "$@"
}

# attempt WRAPPER...: runs the command in a fresh copy of the folder `before`. It writes to pipes,
# which no cap on files binds.
attempt() {
    rm -rf here && cp -r before here
    (
        cd here && set +e
        { timeout -s KILL 60 "$@" "$throng" $arguments <../input 3>&-; echo $? >../status; } 2>&3 |
            cat >../out
    ) 3>&1 | cat >err
    read -r status <status
}

# Whether a file that a run left is the old one, the usual one, or one that opens.
is_whole() {
    cmp -s "here/$1" "before/$1" || cmp -s "here/$1" "usual/$1" && return
    case $1 in
    *.ckpt) "$throng" check --restore "here/$1" >/dev/null 2>&1 ;;
    *.rec) "$throng" replay "here/$1" --view none 2>&1 | grep -q 'replay\|cut short' ;;
    *.pdf) pdfinfo "here/$1" >/dev/null 2>&1 ;;
    *.nc) ncdump "here/$1" >/dev/null 2>&1 ;;
    *.png) tail -c 8 "here/$1" | grep -q IEND ;;
    *.nwk) ! grep -qv ';$' "here/$1" ;;
    *.json) jq empty "here/$1" 2>/dev/null ;;
    *.svg) xmllint --noout "here/$1" 2>/dev/null ;;
    *.html) tail -n 3 "here/$1" | grep -q '</html>' ;;
    *.csv) [ -z "$(tail -c 1 "here/$1")" ] && [ -s "here/$1" ] ;;
    *) [ -e "usual/$1" ] && [ "$status" = "$usual" -o "${1##*.}" = journal ] ;;
    esac
}

# The debugger goes on after a command that it could not obey, and no two real-time runs are alike.
is_excused() {
    case $arguments in
    debug*) grep -q 'out of\|cannot start' err out ;;
    *) echo "$arguments" | grep -q realtime ;;
    esac
}

fault_in_outcome() {
    if [ "$status" = "$usual" ]; then
        timeless out | cmp -s - expected || is_excused || echo "other results"
        (cd here && find . -type f | sort) | cmp -s - files || echo "other files"
        for file in $(grep -E '\.(csv|ini|nwk|tex)$' files); do
            cmp -s "here/$file" "usual/$file" || echo "another $file"
        done
        for file in $(grep '\.html$' files); do
            [ "$(wc -l <"here/$file")" = "$(wc -l <"usual/$file")" ] || echo "another $file"
        done
    elif [ "$status" != 1 ]; then
        echo "status $status"
    elif ! grep -qiE 'memory|thread|too large|too many open|limit|ulimit' err out; then
        echo "no word of the shortage"
    fi
    # What a sweep leaves is whole if the same command finishes it.
    case $status$arguments in 1sweep*--out*)
        (cd here && "$throng" $arguments >/dev/null 2>&1) && diff -rq -x '*.pdf' -x '*.html' here usual ||
            echo "it does not resume"
        return ;;
    esac
    for file in $(cd here && find . -type f); do
        is_whole "$file" || echo "$file is damaged"
    done
}

# starve WRAPPER...
starve() {
    attempt "$@"
    tried=$((tried + 1)) stopped=$((stopped + (status == 1)))
    fault=$(fault_in_outcome)
    [ -n "$fault" ] || return 0
    failures=$((failures + 1))
    echo "$* throng $arguments:" $fault "($(grep -v warning err | head -c 100 | head -1))"
}

# spread FROM TO: at most $most whole numbers, in even ratios.
spread() {
    awk -v n="$most" -v from="$1" -v to="$2" \
        'BEGIN { for (i = 0; i < n && i < 40; i++) print int(from * (to / from) ^ (i / (n < 40 ? n : 40))) }' | uniq
}

# try NAME ARGUMENTS [INPUT]
try() {
    case $1 in *"$wanted"*) ;; *) return 0 ;; esac
    arguments=$2 tried=0 stopped=0
    printf "${3:-}" >input
    attempt env LD_PRELOAD="$saboteur" FAULT_LIST="$scratch/list"
    usual=$status
    [ "$usual" = 0 ] || [ "$usual" = 3 ] || { cat err && exit 1; }
    rm -rf usual && mv here usual
    timeless out >expected
    (cd usual && find . -type f | sort) >files
    # The examples share most of their call stacks, so each is refused in only one.
    case $1 in example*) ;; *) : >refused ;; esac
    [ -s list ] || { echo "$1: no request was seen" && exit 1; }
    grep -vwFf refused list >new || return 0
    requests=$(wc -l <new) step=$(($(wc -l <new) / most + 1))
    # A sample would miss the few refusals at which libraries mislead, or a roster is left empty.
    case $1 in replay | data-files | check) step=1 ;; esac
    for at in $(awk -v step=$step '(NR + int(step / 2)) % step == 0 {
            print $1; print $2 >>"refused" }' new); do
        starve env LD_PRELOAD="$saboteur" FAULT_AT="$at"
        starve env LD_PRELOAD="$saboteur" FAULT_AT="$at" FAULT_LASTS=1
    done
    case $1 in example*) ;; *)
        for bytes in $(spread $least_memory $((least_memory * 6))); do starve prlimit --as="$bytes"; done
        for bytes in $(spread 10 200000); do starve prlimit --fsize="$bytes"; done
        for count in $(spread 4 16); do starve prlimit --nofile="$count"; done ;;
    esac
    if [ "$stopped" -gt 0 ] || [ "$1" = debug ]; then
        echo "[  OK ] $1: $tried shortages of $requests requests and caps, which stopped $stopped runs"
    else
        echo "$1: no shortage had any effect" && failures=$((failures + 1))
    fi
}

# With less, the libraries cannot be loaded.
least_memory=16000000
until prlimit --as=$least_memory "$throng" --version >/dev/null 2>&1; do
    least_memory=$((least_memory + 1000000))
done

mkdir before && : >refused
quick='--engine fibers --workers 1 --json'
bank="$examples/bank.ini --until 30"
# Jansson's buffer grows at the quotation mark that closes a text of 30 bytes.
(cd before && "$throng" run $bank $quick --save old.ckpt &&
    "$throng" run $bank --set run.seed=000000000000000000001 --json --record old.rec) >/dev/null
printf 'Name;Tellers.Servers\nFew;3\nMany;5\n' >before/plans.csv
printf 'Day;Wait (min)\nMo;1,5\nTu;2,25\n' >before/waits.csv
cat >before/data.ini <<'END'
[run]
time_unit = min
until = 30
[source Door]
interval = 3
to = Desk
[queue Desk]
service = empirical("waits.csv", "WAIT")
shifts = 0: 2, 10: 1
to = Out
[sink Out]
END

try threads "run $bank --json"
try realtime "run $bank --engine realtime --set run.pace=10us --view none --require 1"
try summary "run $bank --engine fibers --batch-means"
try save "run $bank $quick --seed 2 --save old.ckpt"
try restore "run --restore old.ckpt --until 60 --set tellers.servers=4 $quick"
try record "run $bank --json --record new.rec"
try replay 'replay old.rec --json'
try debug "debug $bank --view none" 'break tellers.length > 0\ncontinue\nnext\nback\nset tellers.servers = 4\ngoto 20\n'
try explore "explore $examples/philosophers.ini --workers 1 --json"
try sweep "sweep $bank --vary tellers.servers=3,4 --replications 2 --workers 1 --json"
try sweep-folder "sweep $bank --vary tellers.servers=3,4 --replications 2 --workers 1 --json --out study"
try hypercube "sweep $bank --vary tellers.servers=3..9 --hypercube 2 --replications 1 --workers 1 --json"
try scenarios "sweep $bank --scenarios plans.csv --replications 1 --workers 1 --json"
try variance "variance $bank --metric tellers.wait.mean --seeds 10 --shuffles 2 --workers 1 --json"
try check "check --example marine-reserve"
try help "help examples"
try data-files "run data.ini $quick --require DESK.served>0"
try trace "run $bank --json --trace trace.json"
try maps "run $examples/wolf-sheep.ini --until 2 $quick --netcdf --out results"
try folder "run $bank $quick --history --out results"
try picture "run $bank $quick --snapshot picture.svg"
try workers "run $examples/wolf-sheep.ini --until 2 --engine fibers --workers 2 --json"
try lineage "run $examples/salps.ini --until 3 $quick --lineage --out results"
for model in "$examples"/*.ini; do
    case $model in *ocean*) continue ;; esac
    name="example $(basename "$model" .ini)" brief="$model --until 4 --set run.warmup=0 $quick"
    try "$name" "run $brief"
    "$throng" run $brief --save before/example.ckpt >/dev/null 2>&1 || [ $? = 3 ]
    try "$name, branched" "run --restore example.ckpt --until 30 $quick --save example.ckpt"
    try "$name, drawn" "run $brief --snapshot picture.svg"
done
[ "$failures" = 0 ]
