/* Checkpoints of a diagram. One may be made in the middle of a step, so it holds all twice over. A
 * run that goes on unchanged takes the start of the step, and plans it again, bit for bit. A branch
 * takes the present, which its own equations could not have worked out. */
#include "signals/diagram.h"

#include <math.h>

typedef enum { AT_START, AT_PRESENT, VERSIONS } version;

static bool branches(const throng_archive *archive, const diagram *d)
{
    return throng_is_restoring(archive) &&
           (throng_is_branching(archive) || d->was_saved_otherwise ||
            throng_section_changed(d->run, "step") || throng_section_changed(d->run, "tolerance") ||
            throng_section_changed(d->run, "warmup"));
}

static throng_time present(const throng_archive *archive)
{
    return throng_now(throng_archive_self(archive));
}

/* A branch may read other things, and so follows them anew. */
static void keep_inputs(throng_archive *archive, diagram *d)
{
    const bool restoring = throng_is_restoring(archive), anew = branches(archive, d);
    const size_t count = throng_keep_list(archive, "inputs", d->inputs.count);
    const bool fits = throng_archive_check(archive, anew || count == d->inputs.count);
    for (size_t i = 0; fits && i < count; i++) {
        throng_keep_next(archive);
        if (anew) {
            throng_keep_ignore(archive, "value");
            throng_keep_ignore(archive, "peak");
            throng_keep_ignore(archive, "lookout");
            continue;
        }
        input *in = &d->inputs.items[i];
        throng_keep(archive, "value", &in->fetched);
        throng_keep(archive, "peak", &in->peak);
        if (restoring) {
            d->memory[d->slot_of[in->value]] = in->fetched;
            solver_watch(throng_archive_self(archive), d, in);
        }
        throng_keep_lookout(archive, "lookout", in->lookout);
    }
    throng_keep_close(archive);
}

void diagram_keep(throng_archive *archive, void *object)
{
    diagram *d = object;
    step_plan *plan = &d->plan;
    bool was_revised = d->is_revised;
    throng_keep(archive, "revised", &was_revised);
    d->was_saved_otherwise = was_revised != d->is_revised;
    const bool restoring = throng_is_restoring(archive), anew = branches(archive, d);
    if (!restoring) {
        const throng_time time = plan_clamp(d, present(archive));
        survey_pieces(d, time);
        plan_states(d, (double)(time - plan->from), d->scratch);
    }
    throng_keep_agent(archive, "solver", d->solver_kind, &d->solver);
    throng_keep(archive, "from", &plan->from);
    throng_keep(archive, "stride", &plan->stride);
    throng_keep(archive, "worthwhile", &plan->worthwhile);
    throng_keep(archive, "counted_from", &d->counted_from);
    throng_keep(archive, "unsettled", &d->unsettled);
    if (restoring &&
        !throng_archive_check(archive, d->solver && plan->stride >= 0 && plan->worthwhile >= 0 &&
                                           d->counted_from >= 0 && d->counted_from <= plan->from &&
                                           plan->from <= present(archive)))
        return;
    if (anew) {
        plan->from = present(archive);
        throng_keep_ignore(archive, "extents");
    } else {
        throng_keep_array(archive, "extents", d->extents, d->traced_count, sizeof *d->extents);
    }
    keep_inputs(archive, d);
    if (!restoring)
        return;
    d->begun = true;
    d->viewed_at = d->surveyed_at = -1;
    plan->to = plan->from;
    /* These stand for a block that a branch adds. */
    for (size_t i = 0; i < d->cells.count; i++)
        d->cells.items[i].fresh = true;
    for (size_t i = 0; i < d->blocks.count; i++)
        d->records[i].missing = (double)(plan->from - d->counted_from);
}

/* One that the saved run did not use is fresh. */
static void keep_cell(throng_archive *archive, const block *b, size_t which, version taken)
{
    diagram *d = b->of;
    cell *own = b->cells[which] ? &d->cells.items[b->cells[which] - 1] : NULL;
    const slot place = own ? d->slot_of[own->value] : 0;
    const bool is_state = own && place < d->state_count;
    struct {
        double values[VERSIONS], peak, used;
    } kept = {0};
    if (own && !throng_is_restoring(archive)) {
        kept.values[AT_START] = d->memory[place];
        kept.values[AT_PRESENT] = is_state ? d->scratch[place] : d->memory[place];
        kept.peak = is_state ? d->peaks[place] : 0;
        kept.used = 1;
    }
    throng_keep_array(archive, b->type->cells[which], &kept, sizeof kept / sizeof(double),
                      sizeof(double));
    if (!own || !throng_is_restoring(archive))
        return;
    own->fresh = kept.used == 0;
    d->memory[place] = kept.values[taken];
    if (is_state)
        d->peaks[place] = kept.peak;
}

void block_keep(throng_archive *archive, void *object)
{
    const block *b = object;
    diagram *d = b->of;
    const version taken = branches(archive, d) ? AT_PRESENT : AT_START;
    for (size_t which = 0; which < MOST_CELLS && b->type->cells[which]; which++)
        keep_cell(archive, b, which, taken);
    statistics records[VERSIONS] = {d->records[b->index]};
    if (!throng_is_restoring(archive))
        records[AT_PRESENT] = statistics_until(d, b, plan_clamp(d, present(archive)));
    throng_keep_array(archive, "statistics", records, VERSIONS * (sizeof *records / sizeof(double)),
                      sizeof(double));
    if (throng_is_restoring(archive))
        d->records[b->index] = records[taken];
    if (b->past)
        history_keep(archive, b->past, taken == AT_PRESENT);
}

void diagram_resume(throng_archive *archive, void *object)
{
    diagram *d = object;
    throng_agent *self = throng_archive_self(archive);
    if (branches(archive, d)) {
        solver_begin(self, d);
        for (size_t i = 0; i < d->inputs.count; i++)
            solver_watch(self, d, &d->inputs.items[i]);
        throng_rouse(self, d->solver);
    } else if (floors_find(d) && !d->unsettled) {
        instant_load(d);
        plan_step(d);
    }
    d->viewed_at = -1;
}
