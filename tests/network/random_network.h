/* Writes random networks that combine all features. Everything in one can drain, so a run that ends
 * with items inside must have found a deadlock. */
#ifndef TESTS_NETWORK_RANDOM_NETWORK_H
#define TESTS_NETWORK_RANDOM_NETWORK_H

#include "throng/random.h"

#include <stdio.h>

/* The stops s0, s1 and so on, which lead to each other at random. */
enum { STOPS = 7 };

typedef struct {
    FILE *out;
    throng_stream lots;
    bool
        ties; /* times are whole numbers; else they are continuous, and nothing is there at first */
} draft;

static inline int pick(draft *net, int count)
{
    return (int)throng_draw_below(&net->lots, (uint64_t)count);
}

static inline bool maybe(draft *net, double chance)
{
    return throng_draw_chance(&net->lots, chance);
}

static inline void write_choice(draft *net, const char *key, const char *const *words, int count)
{
    fprintf(net->out, "%s = %s\n", key, words[pick(net, count)]);
}

#define WRITE_ONE_OF(net, key, ...)                                                                \
    write_choice(net, key, (const char *const[]){__VA_ARGS__},                                     \
                 sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static inline void write_draw(draft *net, const char *key, int least, int scale)
{
    if (net->ties)
        fprintf(net->out, "%s = integer(%d, %d)\n", key, least, least + scale);
    else
        fprintf(net->out, "%s = %d + exponential(%d)\n", key, least, scale);
}

static inline double span(draft *net, int most)
{
    return 1 + pick(net, most) + (net->ties ? 0 : throng_draw_unit(&net->lots));
}

/* It is never 0 for good. */
static inline void write_calendar(draft *net, const char *key, int most)
{
    const double second = span(net, 6);
    const double third = second + span(net, 4);
    fprintf(net->out, "%s = 0: %d, %.9f: %d, %.9f: %d\ncycle = %.9f\n", key, pick(net, most + 1),
            second, most, third, pick(net, most + 1), third + span(net, 4));
}

static inline void write_routing(draft *net)
{
    const int first = pick(net, STOPS);
    const int second = (first + 1 + pick(net, STOPS - 1)) % STOPS;
    if (maybe(net, 0.2))
        fprintf(net->out, "set.visits = item.visits + 1\nwhen.out1 = item.visits > 3\n");
    const bool by_length = maybe(net, 0.15);
    if (!by_length && maybe(net, 0.2))
        fprintf(net->out, "route.out0 = out0: 0.5, s%d: 0.5\n", second);
    if (by_length)
        fprintf(net->out, "when.out0 = bernoulli(0.35)\nto = s%d, s%d\nchoose = shortest\n", first,
                second);
    else
        fprintf(net->out, "to = s%d: 0.4, s%d: 0.25, out%d: 0.35\n", first, second, pick(net, 2));
}

/* Those that leave a line unserved go only to later stops, so they cannot circle. */
static inline void write_detour(draft *net, const char *key, int stop)
{
    if (stop + 1 < STOPS && maybe(net, 0.6))
        fprintf(net->out, "%s = s%d\n", key, stop + 1 + pick(net, STOPS - stop - 1));
}

static inline void write_line(draft *net, int stop, int least_capacity)
{
    if (maybe(net, 0.65))
        fprintf(net->out, "capacity = %d\n", least_capacity + pick(net, 3));
    if (maybe(net, 0.25)) {
        write_draw(net, "patience", 0, 4);
        write_detour(net, "reneged_to", stop);
    }
    if (maybe(net, 0.15)) {
        fprintf(net->out, "balk = min(0.5, s%d.length / 4)\n", stop);
        write_detour(net, "balked_to", stop);
    }
}

static inline void write_discipline(draft *net)
{
    WRITE_ONE_OF(net, "discipline", "fifo", "lifo", "random", "priority");
}

static inline void write_terms(draft *net, int most_on_duty)
{
    if (most_on_duty > 0) {
        write_calendar(net, "shifts", most_on_duty);
        WRITE_ONE_OF(net, "at_shift_end", "finish", "resume", "resume", "resample");
    }
    if (maybe(net, 0.3)) {
        write_draw(net, "uptime", 1, 6);
        write_draw(net, "repair", 0, 3);
        WRITE_ONE_OF(net, "wears", "working", "always");
    }
}

static inline void write_queue(draft *net, int stop)
{
    const int servers = 1 + pick(net, 3);
    const bool named = maybe(net, 0.25);
    const bool shifts = maybe(net, 0.35);
    const bool own_shifts = named && shifts && maybe(net, 0.5);
    const bool buffered = maybe(net, 0.35);
    fprintf(net->out, "[queue s%d]\n", stop);
    write_draw(net, "service", 0, 1 + pick(net, 3));
    write_line(net, stop, 0);
    write_routing(net);
    if (!named && maybe(net, 0.1)) {
        fprintf(net->out, "servers = unlimited\n");
    } else {
        fprintf(net->out, "servers = %d\n", servers);
        write_terms(net, shifts && !own_shifts ? servers : 0);
    }
    if (maybe(net, 0.35)) {
        WRITE_ONE_OF(net, "discipline", "lifo", "priority", "priority", "shortest");
        WRITE_ONE_OF(net, "preempt", "no", "resume", "restart", "resample");
    } else {
        write_discipline(net);
    }
    if (buffered)
        fprintf(net->out, "buffer = room%d\n", pick(net, 2));
    if (maybe(net, 0.15))
        write_draw(net, "resend", 1, 2);
    else if (maybe(net, 0.2))
        WRITE_ONE_OF(net, "when_full", "lose", "requeue");
    for (int i = 0; named && i < servers; i++) {
        fprintf(net->out, "[server s%d_%d]\nqueue = s%d\n", stop, i, stop);
        write_terms(net, own_shifts);
    }
}

static inline void write_seize(draft *net, int stop)
{
    fprintf(net->out, "[seize s%d]\nto = work%d\n", stop, stop);
    WRITE_ONE_OF(net, "resources", "crane", "crew", "crew: 2", "crane, crew");
    write_line(net, stop, 0);
    write_discipline(net);
    fprintf(net->out, "[queue work%d]\nto = done%d: 0.85, s%d: 0.15\n", stop, stop,
            pick(net, STOPS));
    write_draw(net, "service", 0, 2);
    if (maybe(net, 0.4))
        write_draw(net, "patience", 0, 2);
    fprintf(net->out, "[release done%d]\n", stop);
    write_routing(net);
}

static inline void write_gate(draft *net, int stop)
{
    fprintf(net->out, "[gate s%d]\n", stop);
    if (maybe(net, 0.5))
        write_calendar(net, "timetable", 1);
    else
        fprintf(net->out, "open = mod(now, %.9f) >= 1.25\n", 1 + span(net, 5));
    write_line(net, stop, 1);
    write_discipline(net);
    write_routing(net);
}

static inline void write_pack(draft *net, int stop)
{
    fprintf(net->out, "[pack s%d]\nsize = 2\nto = ship%d\n", stop, stop);
    if (maybe(net, 0.5))
        fprintf(net->out, "departures = %.9f\ncycle = %.9f\n", span(net, 2), 3 + span(net, 3));
    else
        fprintf(net->out, "longest_wait = %.9f\n", span(net, 4));
    write_line(net, stop, 2);
    fprintf(net->out, "[queue ship%d]\ncapacity = %d\nto = land%d: 0.8, out0: 0.2\n", stop,
            pick(net, 2), stop);
    write_draw(net, "service", 0, 2);
    WRITE_ONE_OF(net, "when_full", "wait", "wait", "lose");
    fprintf(net->out, "[unpack land%d]\n", stop);
    write_routing(net);
}

static inline void write_fork(draft *net, int stop)
{
    fprintf(net->out, "[split s%d]\nto = part%d_0, part%d_1\n", stop, stop, stop);
    for (int i = 0; i < 2; i++) {
        fprintf(net->out, "[queue part%d_%d]\nto = whole%d\ncapacity = %d\n", stop, i, stop,
                pick(net, 3));
        write_draw(net, "service", 0, 2);
        if (maybe(net, 0.25))
            write_draw(net, "patience", 0, 2);
    }
    fprintf(net->out, "[join whole%d]\nof = s%d\n", stop, stop);
    write_routing(net);
}

static inline void write_path(draft *net, int stop)
{
    fprintf(net->out, "[path s%d]\nlength = %.9f\nclearance = %.9f\n", stop, span(net, 3),
            span(net, 2) / 2);
    const int motion = pick(net, 4);
    if (motion == 3)
        fprintf(net->out, "motion = gravity\nslope = %.9f\n", span(net, 2) / 10);
    else
        fprintf(net->out, "speed = %.9f\n", span(net, 2));
    if (motion == 2)
        fprintf(net->out, "motion = self_propelled\nrestart_delay = %.9f\n", span(net, 2) / 2);
    if (motion == 1)
        fprintf(net->out, "motion = rigid\n");
    write_routing(net);
}

static inline void write_source(draft *net, int index)
{
    fprintf(net->out,
            "[source in%d]\nlimit = 30\nto = s%d\nset.visits = 0\npriority = integer(1, 3)\n",
            index, pick(net, STOPS));
    WRITE_ONE_OF(net, "when_full", "lose", "wait");
    WRITE_ONE_OF(net, "size", "0", "0.5", "integer(1, 3) / 2");
    if (maybe(net, 0.5))
        fprintf(net->out, "destinations = out0: 0.5, out1: 0.5\n");
    const int way = pick(net, 5);
    if (way == 0)
        fprintf(net->out, "rate = 0: 1, 3: 0\ncycle = 5\n");
    else
        write_draw(net, "interval", 0, 2 + pick(net, 3));
    if (way == 1)
        fprintf(net->out, "batch = integer(0, 3)\n");
    if (way == 2)
        fprintf(net->out, "population = 4\n");
}

/* The caller frees it. A count of entries bounds a run in which items are requeued for ever. */
static inline char *random_network(uint64_t seed, bool ties)
{
    char *text = NULL;
    size_t size = 0;
    draft net = {open_memstream(&text, &size), throng_stream_from(throng_key_of_child(seed, 1)),
                 ties};
    fprintf(net.out, "[run]\npace = 0.05 ms\nuntil_entries = 1500\non_deadlock = continue\n[sink "
                     "out0]\n[sink out1]\n"
                     "[resource crane]\n[resource crew]\n");
    if (maybe(&net, 0.3))
        write_calendar(&net, "shifts", 3);
    else
        fprintf(net.out, "capacity = 3\n");
    fprintf(net.out, "[buffer room0]\ncapacity = %d\n[buffer room1]\ncounts = all\ncapacity = %d\n",
            pick(&net, 4), 2 + pick(&net, 5));
    fprintf(net.out, "[timer lap]\nfrom = s0\nto = s1\n");
    write_source(&net, 0);
    write_source(&net, 1);

    static void (*const kinds[])(draft *, int) = {write_seize, write_gate, write_pack,
                                                  write_fork,  write_path, write_path};
    const double queues = 0.3 + 0.25 * pick(&net, 4);
    for (int stop = 0; stop < STOPS; stop++)
        (maybe(&net, queues) ? write_queue : kinds[pick(&net, 6)])(&net, stop);
    fclose(net.out);
    return text;
}

#endif
