#!/bin/sh
# Mistakes in a plugin that only the compiler or the whole program can point out.
set -eu
. "$(dirname "$0")/../support/testing.sh"
unset DISPLAY WAYLAND_DISPLAY
export PKG_CONFIG_PATH="$top/build/lib/pkgconfig" PATH="$top/build:$PATH"
# shellcheck disable=SC3045
ulimit -c 0

cat >slips.c <<'END'
#include <throng/throng.h>

typedef struct {
    throng_protected guard;
    int slip;
    int64_t size, drawn, drawn_at_start;
} slips;

static int recurse(int depth)
{
    volatile char frame[100] = {1};
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

/* Its first elements lie beyond the guard, in the stack of a neighbour. */
static __attribute__((noinline)) int leap(void)
{
    volatile char frame[200000];
    frame[0] = 1;
    return frame[0];
}

static void body(throng_agent *self, void *object)
{
    const slips *own = object;
    throng_hold(self, 1);
    if (own->slip == 1)
        recurse(1000000);
    if (own->slip == 2)
        leap();
    if (own->slip == 3)
        *(volatile int *)throng_shared(self) = 1;
}

static throng_wait step(throng_agent *self)
{
    if (((const slips *)throng_shared(self))->slip == 4)
        recurse(1000000);
    return throng_end();
}

static int64_t draw(throng_agent *self)
{
    return (int64_t)throng_draw_below(throng_random(self), 1000000000);
}

static void start(throng_agent *self, void *object)
{
    ((slips *)object)->drawn_at_start = draw(self);
}

static bool build(throng_section *section)
{
    slips *own = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    own->drawn = draw(throng_observer(sim));
    throng_start(throng_observer(sim), throng_process_kind_add(sim, &(throng_process_def){"diver", body}), own);
    return throng_section_agents(section, &(throng_kind_def){"digger", 0, step}, 1);
}

static const throng_key_def keys[] = {
    {"slip", THRONG_KEY_CHOICE, offsetof(slips, slip), .words = "none deep large null step"},
    {"size", THRONG_KEY_INTEGER, offsetof(slips, size), .fallback = "1", .min = 1},
    {0}};
static const throng_metric_def metrics[] = {
    {"drawn", THRONG_METRIC_COUNT, offsetof(slips, drawn)},
    {"drawn_at_start", THRONG_METRIC_COUNT, offsetof(slips, drawn_at_start)},
    {0}};
static const throng_section_kind kind = {"slips", .object_size = sizeof(slips), .keys = keys,
                                         .metrics = metrics, .build = build, .start = start};
THRONG_PLUGIN(&kind);
END
# shellcheck disable=SC2046
cc -std=c11 -Wall -Werror -shared -fPIC slips.c $(pkg-config --cflags --libs throng) -o slips.so
echo '[slips a]' >one.ini
printf '[slips b]\n[slips a]\n' >two.ini
set -- --plugin slips.so

# ---- Stacks ----

overflow="the process diver has overflowed its stack of 128 KiB"
for engine in fibers threads realtime; do
    says "endless recursion is named on $engine" 139 "$overflow" throng run one.ini "$@" --engine $engine --set a.slip=deep
done
says "and under the explorer" 139 "$overflow" throng explore one.ini "$@" --set a.slip=deep
says "and in a sweep" 139 "$overflow" throng sweep one.ini "$@" --vary a.slip=none,deep
says "a large array does not leap the guard" 139 "$overflow" throng run one.ini "$@" --engine fibers --set a.slip=large
says "a step's overflow is named" 139 "a step of digger has overflowed" throng run one.ini "$@" --set a.slip=step
says "another fault still ends the program" 139 "begun" sh -c 'echo begun && exec "$@"' - throng run one.ini "$@" --set a.slip=null
holds "and is not called an overflow" test "$(grep -c overflowed said)" = 0

# ---- Keys and hooks ----

says "a min without a max is checked" 2 "size" throng run one.ini "$@" --set a.size=0
says "and leaves the top open" 0 "slips a" throng run one.ini "$@" --set a.size=1000000000000

draws() { throng run --json "$@" | sed -n 's/.*"\([ab]\)\.drawn.*": \([0-9]*\).*/\1 \2/p'; }
draws one.ini "$@" >alone
draws two.ini "$@" >together
draws one.ini "$@" --seed 2 >reseeded
holds "what hooks draw does not depend on other sections" test "$(grep ^a together)" = "$(cat alone)"
holds "but on the hook, the section and the seed" test "$(cut -c3- together reseeded | sort -u | wc -l)" = 6

# ---- Deadlock among steps ----

cat >diners.c <<'END'
#include <throng/throng.h>

typedef struct {
    throng_protected guard;
    throng_entry take;
    bool taken;
} fork_;

static bool is_free(const void *fork)
{
    return !((const fork_ *)fork)->taken;
}

static throng_wait take(throng_agent *self, void *fork, throng_handle caller)
{
    ((fork_ *)fork)->taken = true;
    return throng_sleep_for(self, 1);
}

static throng_wait dine(throng_agent *self, int first)
{
    fork_ *forks = throng_shared(self);
    int *held = throng_state(self);
    return throng_call(&forks[(first + (*held)++) % 2].take);
}

static throng_wait left(throng_agent *self) { return dine(self, 0); }
static throng_wait right(throng_agent *self) { return dine(self, 1); }

static bool build(throng_section *section)
{
    static const throng_entry_def taking = {is_free, take};
    fork_ *forks = throng_section_object(section);
    for (int i = 0; i < 2; i++)
        throng_entry_init(&forks[i].take, &taking, &forks[i].guard, &forks[i]);
    throng_label_guard(throng_section_sim(section), &forks[1].guard, "the far fork");
    return throng_section_agents(section, &(throng_kind_def){"left", sizeof(int), left}, 1) &&
           throng_section_agents(section, &(throng_kind_def){"right", sizeof(int), right}, 1);
}

static const throng_section_kind kind = {"diners", .object_size = 2 * sizeof(fork_), .build = build};
THRONG_PLUGIN(&kind);
END
# shellcheck disable=SC2046
cc -std=c11 -shared -fPIC diners.c $(pkg-config --cflags --libs throng) -o diners.so
printf '[run]\nuntil = 9\n[diners inn]\n' >inn.ini
set -- --plugin diners.so
says "the explorer finds it" 3 "waits for inn at offset 0" throng explore inn.ini "$@" --record stuck.rec
says "and it replays" 0 "waits for the far fork" throng replay stuck.rec "$@"
debug() { printf 'continue\nwaits\n' | throng debug inn.ini "$@"; }
says "the debugger lists callers of entries that nothing keeps" 0 "waits for the far fork: left #" debug "$@"

# ---- The compiler ----

cp -R "$top/include" later
sed -i 's/bool serves;/& void *more;/' later/throng/agent.h
# shellcheck disable=SC2046
cc -std=c11 -Ilater -shared -fPIC slips.c $(pkg-config --cflags --libs throng) -o later.so
says "a plugin whose structs have grown is refused" 2 "built with other headers" throng run one.ini --plugin later.so

# compiles COMPILER STATEMENT
compiles() {
    # shellcheck disable=SC2046,SC2086
    printf '#include <throng/throng.h>\nvoid f(throng_agent *self, throng_tally *tally, throng_level *level) { %s; }\n' "$2" |
        $1 -Wpedantic -Werror $(pkg-config --cflags throng) -c - -o compiled.o && echo compiled
}
for compiler in "cc -std=c11 -xc" "c++ -std=c++17 -xc++"; do
    says "$compiler takes ticks" 0 compiled compiles "$compiler" \
        'throng_tally_add(self, tally, throng_now(self)), throng_level_add(level, throng_now(self), 1)'
    says "and warns of a double for a tally" 0 float-conversion compiles "$compiler" 'throng_tally_add(self, tally, throng_clock(self))'
    says "and for a level" 0 float-conversion compiles "$compiler" 'throng_level_add(level, throng_clock(self), 1)'
    says "and of a wait that is dropped" 1 unused-result compiles "$compiler" 'throng_sleep_for(self, 1)'
done
