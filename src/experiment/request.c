/* A request holds whatever changes what agents do, or which locks they take. */
#include "experiment/request.h"

#include "experiment/json.h"
#include "experiment/kind_registry.h"

#include <stdlib.h>
#include <string.h>

static json_t *locking_to_json(throng_locking locking)
{
    return json_pack("{ss ss sb}", "kind", throng_lock_kind_names[locking.kind], "grain",
                     throng_grain_names[locking.grain], "unprotected", locking.unprotected);
}

json_t *request_to_json(const run_request *request, const throng_sim_def *settled)
{
    return json_pack(
        "{so ss si so so}", "locks", locking_to_json(settled->locking), "engine",
        throng_engine_name(settled->engine), "workers", settled->workers, "set",
        json_of_texts(request->load.overrides, request->load.override_count, json_string),
        "require", json_of_texts(request->requirements, request->requirement_count, json_string));
}

static bool read_list(const json_t *list, const char *const **texts, size_t *count)
{
    const char **items = calloc(json_array_size(list) + 1, sizeof *items);
    *texts = items;
    for (*count = 0; items && *count < json_array_size(list); ++*count) {
        items[*count] = json_string_value(json_array_get(list, *count));
        if (!items[*count])
            return false;
    }
    return items && json_is_array(list);
}

static bool read_locking(json_t *locks, throng_locking *locking)
{
    const char *kind = NULL, *grain = NULL;
    int unprotected = 0;
    if (!locks)
        return true;
    if (json_unpack(locks, "{ss ss sb}", "kind", &kind, "grain", &grain, "unprotected",
                    &unprotected) != 0)
        return false;
    *locking = (throng_locking){.unprotected = unprotected};
    while (locking->kind < THRONG_LOCK_KINDS &&
           strcmp(kind, throng_lock_kind_names[locking->kind]) != 0)
        locking->kind++;
    while (locking->grain < THRONG_GRAINS && strcmp(grain, throng_grain_names[locking->grain]) != 0)
        locking->grain++;
    return locking->kind < THRONG_LOCK_KINDS && locking->grain < THRONG_GRAINS;
}

bool request_from_json(const json_t *settings, run_request *request)
{
    *request = (run_request){.load.kinds = registry_kinds()};
    throng_load_options *load = &request->load;
    const char *engine = NULL;
    if (json_unpack((json_t *)settings, "{ss si}", "engine", &engine, "workers", &load->workers) !=
        0)
        return false;
    while (load->engine < THRONG_FIBERS && strcmp(engine, throng_engine_name(load->engine)) != 0)
        load->engine++;
    return strcmp(engine, throng_engine_name(load->engine)) == 0 && load->workers >= 1 &&
           load->workers <= THRONG_MAX_WORKERS &&
           read_locking(json_object_get(settings, "locks"), &load->locking) &&
           read_list(json_object_get(settings, "set"), &load->overrides, &load->override_count) &&
           read_list(json_object_get(settings, "require"), &request->requirements,
                     &request->requirement_count);
}

void request_free(run_request *request)
{
    free((void *)request->load.overrides);
    free((void *)request->requirements);
}
