/* A bank in process style: customers come at random, and each waits for a free teller. */
#include <throng/throng.h>

typedef struct {
    const throng_formula *gap, *service;
    int64_t staff;
    throng_resource *tellers;
    throng_process_kind *customers;
} bank;

static void visit(throng_agent *self, void *object)
{
    const bank *branch = object;
    throng_resource_acquire(self, branch->tellers, 1, THRONG_FOREVER);
    throng_hold(self, throng_formula_value(branch->service, self, throng_random(self)));
    throng_resource_release(self, branch->tellers, 1);
}

static void let_in(throng_agent *self, void *object)
{
    const bank *branch = object;
    throng_stream *lots = throng_random(self);
    while (throng_hold(self, throng_formula_value(branch->gap, self, lots)) == THRONG_DONE)
        throng_start(self, branch->customers, branch);
}

static bool build(throng_section *section)
{
    bank *branch = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const throng_process_def customer = {"customer", .body = visit};
    const throng_process_def door = {"door", .body = let_in, .key = throng_section_key(section)};
    branch->tellers = throng_resource_add(sim, throng_section_name(section), branch->staff);
    branch->customers = throng_process_kind_add(sim, &customer);
    throng_start(throng_observer(sim), throng_process_kind_add(sim, &door), branch);
    return !throng_failure(sim);
}

static const throng_key_def keys[] = {
    {"gap", THRONG_KEY_FORMULA, offsetof(bank, gap), .unit = "time", .fallback = "1"},
    {"service", THRONG_KEY_FORMULA, offsetof(bank, service), .unit = "time", .fallback = "1"},
    {"tellers", THRONG_KEY_INTEGER, offsetof(bank, staff), .fallback = "1", .min = 1, .max = 99},
    {0}};

int main(int argc, char **argv)
{
    static const throng_section_kind kind = {"bank", .object_size = sizeof(bank), .keys = keys,
                                             .build = build};
    return throng_main(argc, argv, (const throng_section_kind *const[]){&kind, NULL});
}
