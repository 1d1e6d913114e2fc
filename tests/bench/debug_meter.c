/* Times the debugger's moves: debug_meter MODEL TIME [NAME.KEY=VALUE ...] goes to that time, and
 * then takes steps back from there. */
#include "base/compare.h"
#include "debug/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MOVES = 41 };

static bool never_halts(void *context, bool runs_free)
{
    (void)context;
    (void)runs_free;
    return false;
}

/* In milliseconds, or -1. */
static double time_of(navigator *nav, const char *line, FILE *out)
{
    throng_error error = {0};
    const wall_time began = wall_now();
    if (command_carry_out(nav, line, out, &error))
        return (double)(wall_now() - began) / WALL_MILLISECOND;
    fprintf(stderr, "%s\n", error.message);
    return -1;
}

static bool report(navigator *nav, const char *line, FILE *out)
{
    double times[MOVES];
    for (size_t i = 0; i < MOVES; i++)
        times[i] = time_of(nav, line, out);
    qsort(times, MOVES, sizeof *times, compare_doubles);
    printf("%-10s median %.1f ms, longest %.1f ms\n", line, times[MOVES / 2], times[MOVES - 1]);
    return times[0] >= 0;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    const throng_load_options load = {throng_builtin_kinds(), THRONG_FIBERS,
                                      .overrides = (const char *const *)argv + 3,
                                      .override_count = (size_t)argc - 3};
    throng_error error = {0};
    throng_model *model = throng_model_load(argv[1], &load, &error);
    navigator nav;
    if (!model || !navigator_open(&nav, &(debug_subject){model, .load = load},
                                  (navigator_client){.halts = never_halts}, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    FILE *out = fopen("/dev/null", "we");
    char line[128];
    snprintf(line, sizeof line, "goto %s", argv[2]);
    const double there = time_of(&nav, line, out);
    printf("%s: %" PRId64 " steps in %.0f ms\n", line, nav.exec->meter.here.steps, there);
    const bool timed = there >= 0 && report(&nav, "back step", out) && report(&nav, "back", out);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%zu waymarks in %.1f MiB; %.0f MiB at the peak\n", nav.marks.count,
           (double)timeline_bytes(&nav.marks) / (1 << 20), (double)usage.ru_maxrss / 1024);
    fclose(out);
    navigator_close(&nav);
    throng_model_destroy(model);
    return !timed;
}
