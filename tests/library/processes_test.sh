#!/bin/sh
# Processes from outside the library: in C++, and under the explorer and the debugger.
set -eu
. "$(dirname "$0")/../support/testing.sh"
unset DISPLAY WAYLAND_DISPLAY
export PKG_CONFIG_PATH="$top/build/lib/pkgconfig" PATH="$top/build:$PATH"

# ---- C++ ----

cat >unwind.cpp <<'END'
#include <throng/throng.h>
#include <cstdlib>
#include <string>

static std::string story;
struct token {
    const char *name;
    ~token() { story += name; }
};

static void sleeps(throng_agent *self, void *name)
{
    token outer{"."}, inner{static_cast<const char *>(name)};
    try {
        throng_hold(self, 100);
    } catch (...) {
        story += "caught ";
        throw;
    }
}

/* Two of these overlap, and each must throw its own exception again. */
static void waits_in_a_handler(throng_agent *self, void *text)
{
    try {
        try {
            throw std::string(static_cast<const char *>(text));
        } catch (const std::string &thrown) {
            throng_hold(self, static_cast<double>(thrown.size()));
            throw;
        }
    } catch (const std::string &thrown) {
        story += thrown + " ";
    }
}

static void swallows(throng_agent *self, void *)
{
    try {
        throng_exit(self);
    } catch (...) {
    }
    std::abort();
}

static throng_process_kind *sleepers, *handlers, *swallowers;

static void directs(throng_agent *self, void *swallowing)
{
    throng_start(self, handlers, "a");
    throng_start(self, handlers, "bb");
    const throng_process victim = throng_start(self, sleepers, "killed");
    throng_start(self, sleepers, "left");
    throng_hold(self, 3);
    throng_process_kill(self, victim);
    if (swallowing)
        throng_start(self, swallowers, nullptr);
}

int main(int, char **argv)
{
    throng_sim_def def = throng_sim_defaults();
    def.engine = argv[1] == std::string("fibers") ? THRONG_FIBERS : THRONG_THREADS;
    def.until = 9 * def.ticks_per_unit;
    throng_error error{};
    throng_sim *sim = throng_sim_create(&def, &error);
    const auto kind = [sim](void (*body)(throng_agent *, void *)) {
        throng_process_def made{};
        made.body = body;
        return throng_process_kind_add(sim, &made);
    };
    sleepers = kind(sleeps), handlers = kind(waits_in_a_handler), swallowers = kind(swallows);
    throng_start(throng_observer(sim), kind(directs), argv[2]);
    error = throng_run(sim)->error;
    story += " | ";
    throng_sim_destroy(sim);
    printf("%s\n%s\n", story.c_str(), error.message);
}
END
# shellcheck disable=SC2046
c++ -std=c++17 -O2 -Wall -Wextra -Werror unwind.cpp $(pkg-config --cflags --libs throng) -o unwind
for engine in fibers threads; do
    says "C++ is unwound, and keeps its exceptions, on $engine" 0 "a bb caught killed. | caught left." ./unwind $engine
    says "swallowing its end is refused on $engine" 0 "catches its own end" ./unwind $engine swallowing
done

# ---- The commands ----

cat >cooks.c <<'END'
#include <throng/throng.h>

static void cook(throng_agent *self, void *argument)
{
    throng_resource **tools = argument;
    throng_resource_acquire(self, tools[0], 1, THRONG_FOREVER);
    throng_resource_acquire(self, tools[1], 1, THRONG_FOREVER);
    throng_hold(self, 5);
}

static bool build(throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    throng_resource *pan = throng_resource_add(sim, "pan", 1);
    throng_resource *stove = throng_resource_add(sim, "stove", 1);
    const bool careless = *(bool *)throng_section_object(section);
    throng_resource *first[] = {pan, stove}, *other[] = {stove, pan};
    const throng_process_def def = {"cook", cook, .argument_size = sizeof first};
    throng_process_kind *cooks = throng_process_kind_add(sim, &def);
    throng_start(throng_observer(sim), cooks, first);
    throng_start(throng_observer(sim), cooks, careless ? other : first);
    return true;
}

static const throng_key_def keys[] = {{"careless", THRONG_KEY_FLAG, 0, .fallback = "no"}, {0}};
static const throng_section_kind kitchen = {"kitchen", .object_size = sizeof(bool), .keys = keys,
                                            .build = build};
THRONG_PLUGIN(&kitchen);
END
# shellcheck disable=SC2046
cc -std=c11 -shared -fPIC cooks.c $(pkg-config --cflags --libs throng) -o cooks.so
echo '[kitchen home]' >home.ini
set -- --plugin cooks.so

says "cooks who take tools in one order cannot deadlock" 0 "was exhaustive" throng explore home.ini "$@"
says "the explorer finds the deadlock of those who do not" 3 "waits for stove" \
    throng explore home.ini "$@" --set home.careless=yes --record stuck.rec
says "which replays" 0 "waits for pan" throng replay stuck.rec "$@"
debug() { printf 'goto 2\nwaits\n' | throng debug home.ini "$@"; }
says "the debugger says who waits for what" 0 'at the entry "line" of pan: cook' debug "$@"
