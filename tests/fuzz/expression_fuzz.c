/* Any text, as the value of each key and as a condition, works or is refused with a cure. */
#include "model/gadget.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(const throng_error *error)
{
    if (error->status != THRONG_OK && !strstr(error->message, "\n  "))
        __builtin_trap();
}

static void try_value(const char *key, const char *value, const char *condition)
{
    static const char text[] =
        "[gadget g]\nat = 3\nset.x = 2\nwork = item.x\n"
        "[gadget h]\ndelay = 2\n[bin b]\ndepth = 1\n"
        "[template t]\np = 1\nq = p\nentry = a\n[gadget t.a]\nvalue = 2 * q\n"
        "[subnet s]\nof = t";
    char *override = NULL;
    if (asprintf(&override, "%s=%s", key, value) < 0)
        return;
    const throng_load_options options = {.kinds = GADGET_KINDS,
                                         .engine = THRONG_FIBERS,
                                         .workers = 1,
                                         .overrides = (const char *[]){override},
                                         .override_count = 1};
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, sizeof text - 1, &options, &error);
    free(override);
    if (model) {
        throng_sim *sim = throng_model_sim(model);
        const gadget *subject = throng_section_object(throng_model_section(model, 0));
        throng_stream stream = throng_stream_from(1);
        throng_formula_value(subject->value, throng_observer(sim), &stream);
        if (throng_formula_duration(subject->delay, throng_observer(sim), &stream) < 0)
            __builtin_trap();
        if (throng_formula_next_change(subject->value, throng_observer(sim)) <= 0)
            __builtin_trap();
        const throng_condition *test = throng_model_condition(model, "test", condition, &error);
        if (test)
            throng_condition_holds(test, &error);
    }
    check(&error);
    throng_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const keys[] = {
        "g.value", "g.delay", "g.clearance", "g.size",   "g.times",      "g.to",
        "g.needs", "g.rates", "g.points",    "g.set.x",  "g.route.h",    "s.p",
        "t.q",     "s.a.to",  "run.tick",    "run.seed", "run.time_unit"};
    char *text = strndup(size ? (const char *)data : "", size);
    if (!text)
        return 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        try_value(keys[i], text, "1");
    try_value("g.size", "1", text);
    free(text);
    return 0;
}
