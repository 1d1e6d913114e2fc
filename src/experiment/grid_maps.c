/* A visitor that writes one map at a time, so memory holds a single array of the grid's size. */
#include "experiment/grid_maps.h"

#include "model/units.h"
#include "throng/fields.h"
#include "throng/visits.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { WALL_TIME_BETWEEN_FLUSHES = 1000000000 };

static const folder_entry ENTRY = {"grids.nc", "maps of the creatures and fields over time"};
static const double NO_DATA = 9.969209968386869e36; /* NetCDF's own, for a double */

static bool check(grid_maps *maps, int reason)
{
    return !reason || draft_refuse(&maps->failure, "the grids", maps->file.destination, reason);
}

/* ---- Records ---- */

static bool is_part(const throng_vitals *vitals, const char *part)
{
    return !part || (vitals->state && strcmp(vitals->state, part) == 0) ||
           strcmp(vitals->kind, part) == 0;
}

static void count_creatures(throng_agent *self, grid_maps *maps, const grid_map *map)
{
    memset(maps->values, 0, throng_grid_extent(maps->grid)->locations * sizeof *maps->values);
    throng_cursor cursor = {0};
    for (throng_handle each; (each = throng_next_agent(self, map->kind, &cursor));) {
        throng_vitals vitals;
        throng_place place;
        if (throng_examine(self, each, &vitals, &place) && is_part(&vitals, map->part))
            maps->values[throng_grid_index(maps->grid, place)]++;
    }
}

static void read_field(throng_agent *self, grid_maps *maps, const grid_map *map)
{
    const size_t locations = throng_grid_extent(maps->grid)->locations;
    throng_field_read(maps->model, map->field, self, maps->values);
    for (size_t i = 0; i < locations; i++)
        maps->values[i] = isnan(maps->values[i]) ? NO_DATA : maps->values[i];
}

static void *write_record(void *context)
{
    grid_maps *maps = context;
    throng_agent *self = throng_observer(throng_model_sim(maps->model));
    const double time = (double)maps->latest / maps->time.ticks_per_value;
    for (size_t i = 0; i < maps->maps.count && !maps->failure.status; i++) {
        const grid_map *map = &maps->maps.items[i];
        (map->kind ? count_creatures : read_field)(self, maps, map);
        cf_turn_northward(throng_grid_extent(maps->grid), maps->values);
        netcdf_put(maps->netcdf, map->variable, maps->records - 1, maps->values);
    }
    netcdf_put(maps->netcdf, maps->time.variable, maps->records - 1, &time);
    if (wall_now() - maps->flushed >= WALL_TIME_BETWEEN_FLUSHES) {
        netcdf_flush(maps->netcdf);
        maps->flushed = wall_now();
    }
    return NULL;
}

/* A second record for one time replaces the first. A safepoint may be on an agent's small stack. */
static void record_now(throng_agent *self, grid_maps *maps)
{
    if (maps->failure.status)
        return;
    maps->records += maps->records == 0 || throng_now(self) > maps->latest;
    maps->latest = throng_now(self);
    pthread_t writer;
    if (throng_sim_settings(throng_sim_of(self))->engine == THRONG_FIBERS)
        write_record(maps);
    else if (check(maps, pthread_create(&writer, NULL, write_record, maps)))
        pthread_join(writer, NULL);
    if (maps->failure.status)
        throng_fail(throng_sim_of(self), maps->failure.status, "%s", maps->failure.message);
}

static throng_time visit(throng_agent *self, void *context)
{
    grid_maps *maps = context;
    record_now(self, maps);
    return series_next_time(&maps->times, self);
}

/* A run that ends early may have had events since a record of that very time. */
static void farewell(throng_agent *self, void *context)
{
    grid_maps *maps = context;
    if (maps->records == 0 || maps->latest != throng_sim_settings(throng_sim_of(self))->until)
        record_now(self, maps);
}

/* ---- Variables ---- */

typedef struct {
    char text[512];
} wording;

static void add_map(grid_maps *maps, grid_map map, const char *long_name, const char *units)
{
    netcdf_set_text(maps->netcdf, map.variable, "long_name", long_name);
    netcdf_set_text(maps->netcdf, map.variable, "units", units);
    netcdf_set_text(maps->netcdf, map.variable, "cell_methods", "time: point");
    check(maps, ARRAY_PUSH(maps->maps, map) ? 0 : ENOMEM);
}

static void add_count(grid_maps *maps, const throng_traced *traced, const char *part)
{
    const netcdf_type type = throng_grid_extent(maps->grid)->many ? NETCDF_INT : NETCDF_SHORT;
    wording name, meaning;
    snprintf(name.text, sizeof name.text, "%s_%s", traced->name, part ? part : "count");
    snprintf(meaning.text, sizeof meaning.text, "number of living %s%s%s at the location",
             traced->name, part ? " in the stage " : "", part ? part : "");
    const int variable = netcdf_define(maps->netcdf, name.text, type, CF_SPACE_AND_TIME);
    add_map(maps, (grid_map){variable, .kind = traced->kind, .part = part}, meaning.text, "1");
}

static void add_maps(grid_maps *maps)
{
    throng_traced traced;
    for (size_t i = 0; throng_traced_at(throng_model_sim(maps->model), i, &traced); i++) {
        add_count(maps, &traced, NULL);
        for (const char *const *part = traced.def->parts; part && *part; part++)
            add_count(maps, &traced, *part);
    }
    throng_field_info field;
    for (size_t i = 0; throng_field_describe(maps->model, i, &field); i++) {
        const int variable =
            netcdf_define(maps->netcdf, field.name, NETCDF_DOUBLE, CF_SPACE_AND_TIME);
        netcdf_set_numbers(maps->netcdf, variable, "_FillValue", NETCDF_DOUBLE, &NO_DATA, 1);
        wording meaning;
        const bool explained = strcmp(field.name, field.help) != 0;
        snprintf(meaning.text, sizeof meaning.text, "%s%s%s", field.name, explained ? ": " : "",
                 explained ? field.help : "");
        add_map(maps, (grid_map){variable, .field = i}, meaning.text,
                unit_in_udunits(span_of(field.unit ? field.unit : "")).text);
    }
}

/* Without a date, so that equal runs give equal files. */
static void describe_run(grid_maps *maps, const char *title)
{
    const throng_sim_def *settings = throng_sim_settings(throng_model_sim(maps->model));
    wording history;
    snprintf(history.text, sizeof history.text, "simulated on %s with the seed %" PRIu64,
             throng_engine_name(settings->engine), settings->seed);
    netcdf_set_text(maps->netcdf, NETCDF_GLOBAL, "Conventions", "CF-1.8");
    netcdf_set_text(maps->netcdf, NETCDF_GLOBAL, "title", title);
    netcdf_set_text(maps->netcdf, NETCDF_GLOBAL, "source", "throng " THRONG_VERSION);
    netcdf_set_text(maps->netcdf, NETCDF_GLOBAL, "history", history.text);
}

/* ---- The file ---- */

static bool pass_on_failure(const grid_maps *maps, throng_error *error)
{
    return !maps->failure.status ||
           throng_error_set(error, maps->failure.status, "%s", maps->failure.message);
}

bool grid_maps_open(grid_maps *maps, results_folder *folder, const series_request *request,
                    const char *title, throng_error *error)
{
    throng_sim *sim = throng_model_sim(folder->model);
    const throng_section *grid =
        throng_section_first(throng_model_section(folder->model, 0), throng_grid_kind.name);
    if (!grid)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --netcdf maps a grid, and this model has none\n"
                                "  leave it out");
    *maps = (grid_maps){.model = folder->model, .grid = throng_grid_of(grid)};
    if (!series_plan(&maps->times, maps->model, request, error) ||
        !results_folder_claim(folder, ENTRY, &maps->file, error))
        return false;

    const throng_extent *extent = throng_grid_extent(maps->grid);
    const netcdf_shape shape = cf_shape_of(extent);
    const throng_visitor visitor = {.visit = visit, .farewell = farewell, .context = maps};
    maps->values = throng_alloc(sim, extent->locations, sizeof *maps->values);
    if (check(maps, maps->values && throng_appoint(sim, 0, visitor) ? 0 : ENOMEM))
        maps->netcdf = netcdf_create(&maps->file, &shape, &maps->failure);
    if (maps->netcdf) {
        describe_run(maps, title);
        maps->time = cf_define_time(maps->netcdf, maps->model);
        cf_put_space(maps->netcdf, maps->grid, maps->values);
        add_maps(maps);
    }
    return pass_on_failure(maps, error);
}

bool grid_maps_conclude(grid_maps *maps, throng_error *error)
{
    netcdf_close(maps->netcdf);
    maps->netcdf = NULL;
    const bool whole =
        pass_on_failure(maps, error) && draft_publish_as(&maps->file, "the grids", error);
    grid_maps_close(maps);
    return whole;
}

void grid_maps_close(grid_maps *maps)
{
    netcdf_close(maps->netcdf);
    draft_discard(&maps->file);
    series_free(&maps->times);
    free(maps->maps.items);
    *maps = (grid_maps){0};
}
