/* The names that a formula can read at a location: where that is, and the fields there. */
#include "ecology/place_names.h"

#include "ecology/field.h"
#include "ecology/field_set.h"

#include <string.h>

/* ---- Where ---- */

static double read_x(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)meaning;
    (void)self;
    return site->place.x;
}

static double read_y(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)meaning;
    (void)self;
    return site->place.y;
}

static double read_layer(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)meaning;
    (void)self;
    return site->place.z;
}

/* The grid is not built yet when a name is explained, but its section's object will be it. */
static double read_depth(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)self;
    return throng_grid_depth_of(meaning->object, site->place.z);
}

static double read_floor(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    (void)self;
    return throng_grid_floor_depth(meaning->object, site->place);
}

static bool explain_position(const throng_query *query, throng_meaning *meaning)
{
    static const struct {
        const char *name;
        throng_meaning meaning;
    } known[] = {{"x", {read_x, .varies_with = THRONG_WITH_POSITION}},
                 {"y", {read_y, .varies_with = THRONG_WITH_POSITION}},
                 {"layer", {read_layer, .varies_with = THRONG_WITH_DEPTH}},
                 {"depth", {read_depth, .unit = "m", .varies_with = THRONG_WITH_DEPTH}},
                 {"bottom", {read_floor, .unit = "m", .varies_with = THRONG_WITH_POSITION}}};
    const throng_section *grid = throng_section_first(query->section, throng_grid_kind.name);

    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(query->name, known[i].name) == 0) {
            *meaning = known[i].meaning;
            meaning->object = grid ? throng_section_object(grid) : NULL;
            return true;
        }
    return false;
}

/* ---- Fields ---- */

static numeric_field *field_in(const throng_meaning *meaning)
{
    return meaning->object;
}

static double read_ripe(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    return field_is_ripe(self, meaning->object, site->place);
}

static double read_number(const throng_meaning *meaning, throng_agent *self,
                          const throng_site *site)
{
    return numeric_field_read(self, field_in(meaning), site->place);
}

static void read_numbers(const throng_meaning *meaning, throng_agent *self, const throng_site *site,
                         size_t count, double *values)
{
    numeric_field *field = field_in(meaning);

    numeric_field_copy(self, field, throng_grid_index(field->grid, site->place), count, values);
}

/* Within a step of growth, a field is at its trial values, and one that a formula gives follows. */
static void read_trials(const throng_meaning *meaning, throng_agent *self, const throng_site *site,
                        size_t count, double *values)
{
    const numeric_field *field = field_in(meaning);
    const field_trial *trial = site->creature;
    const unsigned varies = field->keys.value ? throng_formula_varies_with(field->keys.value) : 0;

    if (trial && field->is_integrated) {
        memcpy(values,
               trial->values + field->slot * LONGEST_STRETCH + (site->place.x - trial->first_x),
               count * sizeof *values);
    } else if (trial && varies & (THRONG_WITH_TIME | THRONG_WITH_STATE) &&
               !(varies & THRONG_WITH_CHANCE) && field->generation < DEEPEST_FOLLOWED) {
        throng_formula_along(field->keys.value, self, NULL, site, count, values);
        for (size_t i = 0; i < count; i++)
            values[i] = numeric_field_bound(field, values[i]);
    } else {
        read_numbers(meaning, self, site, count, values);
    }
}

static double read_trial(const throng_meaning *meaning, throng_agent *self, const throng_site *site)
{
    double value = 0;

    read_trials(meaning, self, site, 1, &value);
    return value;
}

static double read_raster(const throng_meaning *meaning, throng_agent *self,
                          const throng_site *site)
{
    (void)self;
    return numeric_field_raster_at(field_in(meaning), site->place);
}

static bool note_reading(const throng_query *query, numeric_field *reader, numeric_field *field)
{
    const bool is_initial = strcmp(query->key->name, "initial") == 0;

    field->feeds_growth |= !is_initial;
    if (!is_initial && strcmp(query->key->name, "value") != 0)
        return true;
    field_link *link = throng_alloc(throng_section_sim(query->section), 1, sizeof *link);
    if (!link)
        return throng_query_refuse(query, "out of memory\n  free some");
    *link = (field_link){field, reader->sources};
    reader->sources = link;
    return true;
}

static bool explain_field(const throng_query *query, const throng_section *section,
                          throng_meaning *meaning)
{
    numeric_field *field = numeric_field_of(section);
    numeric_field *reader = numeric_field_of(query->section);

    if (!field) {
        *meaning = (throng_meaning){read_ripe, .object = throng_section_object(section),
                                    .varies_with = THRONG_WITH_STATE};
        return true;
    }
    *meaning =
        (throng_meaning){reader ? read_trial : read_number, reader ? read_trials : read_numbers,
                         field, .unit = field->keys.unit, .varies_with = THRONG_WITH_STATE};
    return !reader || note_reading(query, reader, field);
}

static bool refuse_here(const throng_query *query, const char *name)
{
    throng_suggestion nearest = {.word = name};

    for (const throng_section *each = throng_section_first(query->section, field_kind.name); each;
         each = throng_section_next(each))
        throng_suggest(&nearest, throng_section_name(each));
    if (nearest.best)
        return throng_query_refuse(query, "there is no field \"%s\"\n  did you mean \"here.%s\"?",
                                   name, nearest.best);
    return throng_query_refuse(query, "there is no field \"%s\"\n  add a section [field %s]", name,
                               name);
}

static bool explain(const throng_query *query, throng_meaning *meaning)
{
    static const char here[] = "here.";
    if (query->is_call || explain_position(query, meaning))
        return true;
    numeric_field *own = numeric_field_of(query->section);
    if (own && own->keys.raster && strcmp(query->name, "raster") == 0) {
        *meaning =
            (throng_meaning){read_raster, .object = own, .varies_with = THRONG_WITH_POSITION};
        return true;
    }
    const bool says_here = strncmp(query->name, here, strlen(here)) == 0;
    const char *name = query->name + (says_here ? strlen(here) : 0);
    const throng_section *section = throng_query_section(query, name);
    if (section && throng_section_kind_of(section) == &field_kind)
        return explain_field(query, section, meaning);
    return !says_here || throng_query_section(query, "here") || refuse_here(query, name);
}

static const throng_name_info names[] = {
    {"x", "The location's column, from 0 in the west."},
    {"y", "Its row, from 0 in the north."},
    {"layer", "Its layer, from 0 at the surface."},
    {"depth", "The depth of its middle, as a length."},
    {"bottom", "The depth of the sea floor under it."},
    {"here.FIELD", "A field's value there, or 1 if it is ripe; its bare name means the same."},
    {0}};

const throng_vocabulary place_names = {explain, names, NULL};
