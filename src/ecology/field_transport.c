/* Moves a field's content with the current and by diffusion, along one axis at a time. Both only
 * hand content from one location of water to another, so only open edges and rounding change the
 * total, and both are stable at any rate. */
#include "ecology/field_sweep.h"

enum { LOCATIONS_PER_TASK = 32768 };

static size_t longest_side(const throng_extent *extent)
{
    const int32_t across = extent->width > extent->height ? extent->width : extent->height;
    return (size_t)(across > extent->depth ? across : extent->depth);
}

size_t transport_scratch_size(const field_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        const numeric_field *field = set->fields[i];
        if (field->keys.carried || field->mixing.formula || field->vertical_mixing.formula)
            return longest_side(throng_grid_extent(set->grid)) * ROOM_PER_LOCATION;
    }
    return 0;
}

static size_t start_of_line(const sweep *along, size_t line)
{
    return line / along->stride * along->stride * along->length + line % along->stride;
}

static void sweep_bundles(throng_agent *self, void *context, size_t worker, size_t task)
{
    const sweep *along = context;
    const field_set *set = along->field->set;
    double *room = set->scratch + worker * set->scratch_per_worker;
    const size_t lines_per_task = along->bundles_per_task * BUNDLE;

    for (size_t first = task * lines_per_task;
         first < (task + 1) * lines_per_task && first < along->lines; first += BUNDLE) {
        size_t starts[BUNDLE]; /* a short bundle repeats its first line */
        for (size_t k = 0; k < BUNDLE; k++)
            starts[k] = start_of_line(along, first + k < along->lines ? first + k : first);
        numeric_field_enter(self, along->field);
        for (size_t k = 0; along->speed && k < BUNDLE && first + k < along->lines; k++)
            carry_line(along, starts[k], room);
        if (along->mixing)
            mix_bundle(along, starts, room);
        numeric_field_leave(self, along->field);
    }
}

static void sweep_axis(throng_agent *self, numeric_field *field, grid_axis axis)
{
    const field_set *set = field->set;
    const throng_extent *extent = throng_grid_extent(field->grid);
    const int32_t lengths[] = {extent->width, extent->height, extent->depth};
    const size_t strides[] = {1, (size_t)extent->width, extent->area};
    const double metres[] = {extent->cell_width, extent->cell_height, extent->layer_thickness};
    const size_t length = (size_t)lengths[axis];
    const profile *mixing = axis == AXIS_DOWN ? &field->vertical_mixing : &field->mixing;
    const bool carried = field->keys.carried && !profile_is_zero(&set->speeds[axis]);
    sweep along = {.field = field,
                   .length = length,
                   .stride = strides[axis],
                   .lines = extent->locations / length,
                   .bundles_per_task = LOCATIONS_PER_TASK / BUNDLE / length + 1,
                   .wraps = extent->wraps && axis != AXIS_DOWN,
                   .is_open = extent->is_open && axis != AXIS_DOWN,
                   .has_land = extent->water < extent->locations,
                   .speed = carried ? &set->speeds[axis] : NULL,
                   .mixing = profile_is_zero(mixing) ? NULL : mixing,
                   .locations_per_speed =
                       carried ? current_scale(set->flow, axis) * set->step_in_units : 0,
                   .exchange_per_mixing = set->step_in_units / (metres[axis] * metres[axis])};

    if (length > 1 && (along.speed || along.mixing))
        throng_share_work(self, (along.lines - 1) / (along.bundles_per_task * BUNDLE) + 1,
                          sweep_bundles, &along);
}

static double total_of(throng_agent *self, numeric_field *field)
{
    numeric_field_enter(self, field);
    const double total = numeric_field_total(field);
    numeric_field_leave(self, field);
    return total;
}

void field_transport(throng_agent *self, numeric_field *field)
{
    const bool flows_through = numeric_field_flows_through(field);
    const double before = flows_through ? total_of(self, field) : 0;

    profile_refresh(self, &field->inflow, field->set->step / 2);
    profile_refresh(self, &field->mixing, field->set->step / 2);
    profile_refresh(self, &field->vertical_mixing, field->set->step / 2);
    for (grid_axis axis = 0; axis < GRID_AXES; axis++)
        sweep_axis(self, field, axis);
    if (flows_through)
        field->exported += before - total_of(self, field);
}
