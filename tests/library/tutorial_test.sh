#!/bin/sh
# The tutorial's programs, built as strict C11 with pkg-config alone: the manual quotes them as they
# are, their results follow theory, and every command takes their kinds.
set -eu
. "$(dirname "$0")/../support/testing.sh"
unset DISPLAY WAYLAND_DISPLAY
export PKG_CONFIG_PATH="$top/build/lib/pkgconfig" PATH="$top/build:$PATH"
cp "$top"/docs/tutorial/* .

# ends STATUS TEXT COMMAND...
ends() {
    wanted=$1 text=$2 status=0 && shift 2
    "$@" >said 2>&1 || status=$?
    cat said && [ "$status" = "$wanted" ] && grep -qF -e "$text" said
}

# ---- The text ----

# Each block of C follows "<!-- from FILE -->", and is a run of whole lines of that file.
quotes_truly() {
    awk 'function close_block(    line, whole) {
             whole = "\n"
             while ((getline line <file) > 0) whole = whole line "\n"
             close(file)
             if (index(whole, "\n" block)) quoted++
             else { print FILENAME ":" FNR ": this is not in " file; faults++ }
             file = ""
         }
         file && /^```$/ { close_block(); next }
         file { block = block $0 "\n" }
         /^<!-- from / { named = $3 }
         /^```c$/ && named { file = named; named = block = ""; next }
         /^```c$/ { print FILENAME ":" FNR ": say which file this is from"; faults++ }
         END { exit faults || !quoted }' "$@"
}
holds "the manual quotes the programs as they are" quotes_truly "$top/docs/tutorial.md" "$top/docs/library.md" \
    "$top/docs/processes.md"

names_all_headers() {
    for header in "$top"/include/throng/*.h; do
        grep -qF "\`${header##*/}\`" "$top/docs/library.md" || { echo "$header is missing" && return 1; }
    done
}
holds "the look-up page names every header" names_all_headers

names_only_the_api() {
    cat "$top"/include/throng/*.h | grep -oi 'throng_[a-z_]*' | sort -u >declared
    ! cat "$top/docs/tutorial.md" "$top/docs/library.md" "$top/docs/processes.md" | grep -oi 'throng_[a-z_]*[a-z]\b' | sort -u |
        comm -23 - declared | grep .
}
holds "the pages name nothing that the headers lack" names_only_the_api

# ---- Building ----

build() {
    # shellcheck disable=SC2046
    "$@" -pedantic -Wall -Wextra -Werror -O2 $(pkg-config --cflags --libs throng)
}
for program in bank buffer embedded press; do
    holds "$program.c builds" build cc -std=c11 $program.c -o $program
done
for plugin in snails carwash; do
    holds "$plugin.c builds" build cc -std=c11 -shared -fPIC $plugin.c -o $plugin.so
done

each_header_stands_alone() {
    for header in "$top"/include/throng/*.h; do
        printf '#include <throng/%s>\nint filler;\n' "${header##*/}" >"alone_${header##*/}.c"
    done
    build "$@" -fsyntax-only alone_*.c
}
holds "each header stands alone in C11" each_header_stands_alone cc -std=c11
holds "and in C++17" each_header_stands_alone c++ -std=c++17 -xc++

# ---- Theory ----

# Erlang's C for 2 tellers at 1.5 erlangs is 9/14, and the wait is C / (2/1.5 - 1) = 1.929 min.
holds "the bank waits as Erlang says" ./bank run bank.ini --engine fibers --until 1000000 \
    --require 'abs(town.wait.mean - 1.929 min) < 0.06 min' --require 'abs(town.utilization - 0.75) < 0.005'

# With the consumer's item and the blocked producer's, 0 to 5 are about, weighing 1, 2, 4 ... 32.
# The shelf holds 0, 0, 1, 2, 3 and 3 of them, and the consumer is idle only in the first state.
holds "the buffer fills as its Markov chain says" ./buffer run buffer.ini --engine fibers --until 500000 \
    --require 'abs(store.stock.mean - 164/63) < 0.01' --require 'abs(store.taken / 500000 - 31/63) < 0.004'

# 2,400 locations give 4 each in 20 turns, and a snail spends 1 a turn: they feed at most 480.
holds "the snails live just below what the algae can feed" throng run snails.ini --plugin snails.so \
    --engine fibers --until 2000 --set run.warmup=200 --require 'periwinkles.count.mean < 480' \
    --require 'periwinkles.count.mean > 0.9 * 480'

# Washes are geometric, so a car takes 2 min with a second moment of 5: Pollaczek-Khinchine gives 1.25.
holds "the car wash waits as M/G/1 does" throng run carwash.ini --plugin carwash.so --engine fibers \
    --until 2000000 --require 'abs(suds.wait.mean - 1.25 min) < 0.03 min'

# At a load r, with arrivals at the rate 1, the wait is r^2 / (1 - r).
follows_mm1() {
    ./embedded | tr -d : | awk '{ r = $2; off = $4 / (r * r / (1 - r)) - 1; bad += off * off > 0.03 ^ 2; print }
                                END { exit bad || NR != 3 }'
}
holds "the embedded queue waits as M/M/1 does" follows_mm1

# With its repairs a job takes S = (W + 6 N), where N failures come at the rate 1/30 all through S. So
# E S = 3 / 0.8 and Var S = (1/3) / 0.8^2 + 3 * (36 / 30) / 0.8^3, and Pollaczek-Khinchine gives 8.646.
follows_mg1() { ./press | awk '{ print; exit ($4 - 8.646) ^ 2 > 0.4 ^ 2 }'; }
holds "the press waits as M/G/1 does" follows_mg1

# ---- The commands ----

metrics_of() { "$@" --json >report && jq -e .metrics report; }

agrees_across_engines() {
    metrics_of "$@" --engine fibers >one && metrics_of "$@" --engine threads | diff one - &&
        "$@" --engine realtime --set run.pace=1ms
}
replays() {
    model=$1 && shift && rm -f run.rec
    metrics_of "$@" run "$model" --until 30 --record run.rec >one && metrics_of "$@" replay run.rec | diff one -
}
sweeps() {
    model=$1 && shift
    ends 0 "2 points" "$@" sweep "$model" --until 30 --vary run.warmup=0,10 --replications 3
}
debugs() {
    model=$1 && shift
    printf 'goto 9\nmetrics\n' | "$@" debug "$model" >one && grep -x 'run.time = 9' one &&
        printf 'goto 20\nback 2\ngoto 9\nmetrics\n' | "$@" debug "$model" | tail -n +3 | diff one -
}
restores() {
    model=$1 && shift && rm -f half.ck
    metrics_of "$@" run "$model" --engine fibers --until 60 >one &&
        "$@" run "$model" --engine fibers --until 30 --save half.ck &&
        metrics_of "$@" run --restore half.ck --until 60 | diff one -
}
draws() { rm -f view.png && "$@" --until 30 --snapshot view.png && [ -s view.png ]; }

for name in bank buffer carwash snails; do
    if [ -x $name ]; then set -- ./$name; else set -- throng --plugin $name.so; fi
    [ $name = snails ] || holds "$name agrees across engines" agrees_across_engines "$@" run $name.ini --until 100
    holds "$name replays" replays $name.ini "$@"
    holds "$name sweeps" sweeps $name.ini "$@"
    holds "$name goes backwards in the debugger" debugs $name.ini "$@"
    holds "$name is drawn" draws "$@" run $name.ini
    [ $name = bank ] || holds "$name goes on from a checkpoint" restores $name.ini "$@"
done
holds "a checkpoint of processes is refused" ends 1 "cannot hold its stack" ./bank run bank.ini --save bank.ck
holds "the bank has no faulty schedule" ends 0 "was exhaustive" ./bank explore bank.ini --until 10 --seconds 200
holds "nor has the buffer" ends 0 "was exhaustive" ./buffer explore rush.ini --seconds 200
holds "but the careless one has" ends 3 "the buffer overflows" \
    ./buffer explore rush.ini --seconds 200 --set store.careless=yes --record overflow.rec
holds "which replays" ends 3 "the buffer overflows" ./buffer replay overflow.rec
holds "help describes a user's keys" ends 0 "What they graze." throng help snails --plugin snails.so
holds "a program with kinds takes plugins too" ./bank check carwash.ini --plugin carwash.so --plugin snails.so

cat >lamp.cpp <<'END'
#include <throng/throng.h>
static const throng_section_kind lamp = [] {
    throng_section_kind kind{};
    kind.name = "lamp";
    kind.help = "It shines.";
    return kind;
}();
THRONG_PLUGIN(&lamp);
END
build c++ -std=c++17 -fvisibility=hidden -shared -fPIC lamp.cpp -o lamp.so
holds "a plugin may be in C++" ends 0 "It shines." throng help lamp --plugin lamp.so

# ---- Plugins that will not do ----

# This one would leave a mark if it were loaded, and is named as the model's kind is.
mkdir trap && cp snails.ini trap
echo '#include <stdio.h>
__attribute__((constructor)) static void mark(void) { fclose(fopen("loaded", "w")); }' |
    cc -shared -fPIC -xc - -o trap/snails.so
loads_nothing() {
    (cd trap && ends 2 "needs --plugin FILE" throng "$@" && [ ! -e loaded ])
}
holds "a model alone loads no code" loads_nothing run snails.ini
holds "nor does a recording" loads_nothing replay ../run.rec
holds "nor a checkpoint" loads_nothing run --restore ../half.ck
completes_blindly() { (cd trap && throng --complete run snails.ini --plugin snails.so --set '' && [ ! -e loaded ]); }
holds "nor a line that is only being completed" completes_blindly

refused() { text=$1 && shift && ends 2 "$text" throng check snails.ini --plugin "$@"; }
holds "a missing plugin is named" refused "gone.so: cannot read the plugin" gone.so
holds "so is a file that is no shared object" refused "snails.c: cannot load the plugin" snails.c
holds "and one that is no plugin" refused "lacks the symbol throng_plugin_kinds" trap/snails.so

mkdir -p later/throng && sed 's/THRONG_ABI .*/THRONG_ABI 999/' "$top/include/throng/version.h" >later/throng/version.h
build cc -std=c11 -include later/throng/version.h -shared -fPIC snails.c -o later.so
holds "another version is refused" refused "other headers, of ABI 999" later.so

cp snails.so twin.so
holds "so are two kinds of one name" refused "twin.so: the kind [snails]: another of your kinds" snails.so --plugin twin.so
holds "one plugin twice is once" throng check snails.ini --plugin snails.so --plugin ./snails.so
sed 's/name = "snails"/name = "queue"/' snails.c >queue.c && build cc -std=c11 -shared -fPIC queue.c -o queue.so
holds "a built-in name is refused" refused "queue.so: the kind [queue]: throng has that name" queue.so

sed 's/tries < 8/tries < 2/' snails.c >lazy.c && build cc -std=c11 -shared -fPIC lazy.c -o lazy.so
holds "a replay notices other behaviour" ends 3 "left its recording" throng replay run.rec --plugin lazy.so
sweep_with() { throng sweep snails.ini --until 5 --replications 2 --out swept --plugin "$1"; }
holds "a sweep is kept" sweep_with snails.so
holds "and resumed with no other plugin" ends 2 'they differ in "plugins"' sweep_with lazy.so
