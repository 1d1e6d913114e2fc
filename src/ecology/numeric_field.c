/* A field of numbers: what its keys mean, and what creatures do to it. */
#include "base/array.h"
#include "base/compiler.h"
#include "ecology/field_set.h"

#include <math.h>
#include <string.h>

static const uint32_t GAUGE_COLOURS[] = {0x7FBF7B, 0x56B4E9, 0xF0762B, 0xCC79A7};

HOT void numeric_field_enter(throng_agent *self, numeric_field *field)
{
    if (throng_takes_locks(self))
        throng_enter(self, &field->guard);
}

HOT void numeric_field_leave(throng_agent *self, numeric_field *field)
{
    if (throng_takes_locks(self))
        throng_leave_quietly(self, &field->guard);
}

void numeric_field_copy(throng_agent *self, numeric_field *field, size_t index, size_t count,
                        double *values)
{
    numeric_field_enter(self, field);
    memcpy(values, field->values + index, count * sizeof *values);
    numeric_field_leave(self, field);
}

/* ---- Creatures ---- */

bool numeric_field_is_changeable(const numeric_field *field)
{
    return !field->keys.value;
}

bool numeric_field_open_to(numeric_field *field, throng_kind *kind, const throng_section *section,
                           const char *key)
{
    if (!numeric_field_is_changeable(field))
        return throng_section_error(section, key,
                                    "%s is given by its formula, so creatures cannot change it\n"
                                    "  give that field `initial` and `growth` in place of `value`",
                                    throng_section_name(field->section));
    throng_kind_reads(kind, field->values, sizeof *field->values);
    return true;
}

HOT double numeric_field_read(throng_agent *self, numeric_field *field, throng_place place)
{
    numeric_field_enter(self, field);
    const double value = field->values[throng_grid_index(field->grid, place)];
    numeric_field_leave(self, field);
    return value;
}

HOT double numeric_field_take(throng_agent *self, numeric_field *field, throng_place place,
                              double wanted)
{
    double *value = &field->values[throng_grid_index(field->grid, place)];

    numeric_field_enter(self, field);
    const double spare = *value - field->least;
    const double taken = wanted <= 0 || spare <= 0 ? 0 : wanted < spare ? wanted : spare;
    *value = taken > 0 && taken == spare ? field->least : *value - taken;
    numeric_field_leave(self, field);
    return taken;
}

HOT void numeric_field_add(throng_agent *self, numeric_field *field, throng_place place,
                           double amount)
{
    double *value = &field->values[throng_grid_index(field->grid, place)];

    numeric_field_enter(self, field);
    *value = numeric_field_change(field, *value, *value + amount);
    numeric_field_leave(self, field);
}

/* ---- Checkpoints ---- */

static void keep(throng_archive *archive, void *object)
{
    numeric_field *field = object;

    throng_keep_array(archive, "values", field->values, throng_grid_extent(field->grid)->locations,
                      sizeof *field->values);
    if (throng_grid_extent(field->grid)->is_open)
        throng_keep(archive, "exported", &field->exported);
}

/* ---- Loading ---- */

static bool refuse_any(const throng_section *section, const char *const *keys, const char *why)
{
    for (; *keys; keys++)
        if (throng_section_has(section, *keys))
            return throng_section_error(section, *keys, "%s", why);
    return true;
}

static bool keys_agree(const throng_section *section, const numeric_field *field)
{
    static const char *const of_ripening[] = {"ripe_at", "regrow", NULL};
    static const char *const of_change[] = {
        "initial", "growth", "decay", "diffusion", "vertical_diffusion",
        "carried", "inflow", "at",    NULL};

    if (field->keys.carried && !current_of(section))
        return throng_section_error(section, "carried",
                                    "there is no current to carry it\n"
                                    "  add a [current], or remove this key");
    if (numeric_field_flows_through(field) && !field->keys.inflow)
        return throng_section_error(
            section, "carried",
            "the edges are open, and nothing says what the incoming water holds\n"
            "  add `inflow = 0` or another value; `inflow = here.%s` is the same as at the edge",
            throng_section_name(section));
    if (throng_section_has(section, "step") && field->keys.step == 0)
        return throng_section_error(section, "step", "a step takes time\n  give one above 0");
    return refuse_any(section, of_ripening,
                      "a field either ripens or holds numbers, and this one has keys of both\n"
                      "  remove this key, and give `growth`; or keep only ripe_at and regrow") &&
           (!field->keys.value ||
            refuse_any(section, of_change,
                       "`value` gives the field at all times, so nothing else can change it\n"
                       "  remove this key, or write `initial` for `value`"));
}

static bool read_bound(const throng_section *section, const char *key,
                       const throng_formula *formula, double *bound)
{
    return !formula || throng_formula_constant(formula, bound) ||
           throng_section_error(section, key,
                                "it must be a constant\n"
                                "  put a limit that varies in `growth` or `value`");
}

static bool read_bounds(const throng_section *section, numeric_field *field)
{
    const bool is_a_map = field->keys.raster && !field->keys.initial && !field->keys.growth;

    field->least = field->keys.value || is_a_map ? -INFINITY : 0;
    field->most = INFINITY;
    return read_bound(section, "min", field->keys.min, &field->least) &&
           read_bound(section, "max", field->keys.max, &field->most) &&
           (field->least < field->most ||
            throng_section_error(section, "max", "it is not above `min`, which is %.9g\n  raise it",
                                 field->least));
}

static bool open_transport(const throng_section *section, numeric_field *field)
{
    const throng_formula *across = field->keys.diffusion;
    const throng_formula *down =
        field->keys.vertical_diffusion ? field->keys.vertical_diffusion : across;
    const throng_key key = throng_section_key(section);

    field->mixing = (profile){across, NULL, field->grid, .key = throng_key_of_child(key, 1)};
    field->vertical_mixing = (profile){throng_grid_extent(field->grid)->depth > 1 ? down : NULL,
                                       NULL, field->grid, .key = throng_key_of_child(key, 2)};
    field->inflow = (profile){numeric_field_flows_through(field) ? field->keys.inflow : NULL, NULL,
                              field->grid, .key = throng_key_of_child(key, 5)};
    return profile_open(throng_section_sim(section), &field->mixing) &&
           profile_open(throng_section_sim(section), &field->inflow) &&
           profile_open(throng_section_sim(section), &field->vertical_mixing);
}

bool numeric_field_build(const throng_section *section, numeric_field *field)
{
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);

    field->section = section;
    field->grid = throng_grid_of(section);
    if (!field->grid || !keys_agree(section, field) || !read_bounds(section, field) ||
        (field->keys.raster &&
         !throng_grid_fits(field->grid, section, "raster", field->keys.raster)))
        return false;
    field->set = field_set_of(section);
    field->values = throng_alloc(sim, throng_grid_extent(field->grid)->locations, sizeof(double));
    throng_entity_def *entity = throng_alloc(sim, 1, sizeof *entity);
    if (!entity)
        return false;
    *entity = (throng_entity_def){
        .metrics = numeric_field_flows_through(field) ? open_field_metrics : numeric_field_metrics,
        .portray = numeric_field_portray,
        .keep = keep};
    throng_protected_init(&field->guard, THRONG_RANK_GRID);
    if (!field->set || !field->values || !open_transport(section, field) ||
        !throng_label_guard(sim, &field->guard, name) ||
        !throng_entity_add(sim, name, entity, field, NULL))
        return false;
    field->ground =
        throng_scenery_add_ground(sim, (throng_ground_def){name, "low", "high", THRONG_RAMP_VIVID});
    /* Where there are creatures, the plot is theirs. */
    const bool is_plotted =
        !throng_section_first(section, "species") && !throng_section_first(section, "salps");
    if (field->ground < COUNT_OF(GAUGE_COLOURS))
        throng_scenery_add_gauge(sim, name, name, "mean", GAUGE_COLOURS[field->ground], is_plotted);
    return !throng_failure(sim);
}

void numeric_field_review(const numeric_field *field)
{
    const throng_section *section = field->section;

    if (field->keys.inflow && !numeric_field_flows_through(field))
        throng_section_warn(section, "inflow",
                            "no water brings this field in\n"
                            "  set `carried = yes`, and [grid] edges = open");
    if (field->keys.vertical_diffusion && throng_grid_extent(field->grid)->depth == 1)
        throng_section_warn(section, "vertical_diffusion",
                            "the grid has one layer\n  set [grid] depth");
    if (throng_section_has(section, "no_data") && !field->keys.raster)
        throng_section_warn(section, "no_data", "the field has no map\n  add `raster = FILE`");
}
