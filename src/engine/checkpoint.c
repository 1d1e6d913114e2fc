/* Saving and restoring a whole simulation, at a safepoint of a virtual-time engine. There no step
 * is in progress, no agent is ready and no lock is held, so each agent is a record and a wait. */
#include "engine/checkpoint.h"

#include "base/mix.h"
#include "engine/engine.h"
#include "throng/units.h"

#include <stdlib.h>

typedef struct {
    const throng_archive *archive;
    throng_time *times;
} timer_survey;

static void note_timer(void *context, throng_handle agent, throng_time time)
{
    const timer_survey *survey = context;
    const uint32_t number = survey->archive->agent_numbers[record_slot(agent)];
    if (number)
        survey->times[number - 1] = time;
}

static void save_lives(throng_archive *archive)
{
    timer_survey survey = {archive, malloc((archive->agents.count + 1) * sizeof(throng_time))};
    if (archive_had_memory(archive, survey.times) && archive_is_sound(archive)) {
        for (size_t i = 0; i < archive->agents.count; i++)
            survey.times[i] = THRONG_NEVER;
        engine_visit_timers(archive->sim, note_timer, &survey);
        keep_lives(archive, survey.times);
    }
    free(survey.times);
}

/* A branch may begin its statistics anew, but not in the past. */
static void restore_period(throng_archive *archive, throng_time warmup)
{
    throng_sim *sim = archive->sim;
    engine *common = sim->engine;
    if (sim->def.until < common->reached)
        throng_archive_refuse(archive,
                              "it has reached %.9g %s, which is after the run's end\n"
                              "  give a later --until or run.until",
                              throng_units(sim, common->reached), sim->def.time_unit);
    if (sim->def.warmup == warmup)
        return;
    common->warm = false;
    if (sim->def.warmup < common->reached)
        throng_archive_refuse(archive,
                              "it has reached %.9g %s, so the warm-up cannot end before that\n"
                              "  give a later run.warmup, or leave it at %.9g",
                              throng_units(sim, common->reached), sim->def.time_unit,
                              throng_units(sim, warmup));
}

static void keep_clock(throng_archive *archive)
{
    throng_sim *sim = archive->sim;
    engine *common = sim->engine;
    throng_sim_def saved = sim->def;
    throng_keep(archive, "time", &common->reached);
    throng_keep(archive, "ticks_per_unit", &saved.ticks_per_unit);
    throng_keep(archive, "seed", &saved.seed);
    throng_keep(archive, "warmup", &saved.warmup);
    throng_keep(archive, "warm", &common->warm);
    throng_keep(archive, "observed_from", &sim->observed_from);
    if (saved.ticks_per_unit != sim->def.ticks_per_unit)
        throng_archive_refuse(archive, "the saved run had another clock\n"
                                       "  leave run.time_unit and run.tick as they were");
    if (!archive->restoring ||
        !throng_archive_check(archive,
                              sim->observed_from >= 0 && sim->observed_from <= common->reached))
        return;
    restore_period(archive, saved.warmup);
    archive->branching = saved.seed != sim->def.seed;
    archive->reseeding = archive->branching ? mix(sim->def.seed + GOLDEN_STEP) | 1 : 0;
    for (int i = 0; i <= sim->def.workers; i++)
        sim->lanes[i].now = common->reached;
}

static void keep_atomic_flag(throng_archive *archive, const char *name, atomic_bool *flag)
{
    bool value = atomic_load(flag);
    throng_keep(archive, name, &value);
    if (archive->restoring)
        atomic_store(flag, value);
}

static void keep_outcome(throng_archive *archive)
{
    throng_sim *sim = archive->sim;
    keep_atomic_flag(archive, "inspection_wanted", &sim->inspection_wanted);
    keep_atomic_flag(archive, "deadlocked", &sim->deadlocked);
    throng_keep(archive, "deadlock_at", &sim->deadlock_at);
    throng_keep(archive, "stop_on_deadlock", &sim->stop_on_deadlock);
    throng_keep_text(archive, "deadlock", sim->deadlock, sizeof sim->deadlock);
    atomic_store(&sim->spawned, archive_whole(archive, "spawned", atomic_load(&sim->spawned)));
}

static void keep_all(throng_archive *archive)
{
    throng_sim *sim = archive->sim;
    const engine_def *def = sim->engine->def;
    keep_clock(archive);
    if (sim->settings.keep && archive_is_sound(archive))
        archive->branching |= sim->settings.keep(archive, sim->settings.object);
    if (archive->restoring && archive_is_sound(archive) && !entities_prepare(sim))
        archive->error = *throng_failure(sim);
    keep_outcome(archive);
    if (def->keep)
        def->keep(archive);
    else
        throng_keep_ignore(archive, "lockstep");
    keep_roster(archive);
    keep_entities(archive);
    if (archive->restoring)
        keep_lives(archive, NULL);
    else
        save_lives(archive);
    keep_links_tie(archive);
    keep_counters_check(archive);
}

static bool has_instants(const throng_sim *sim, throng_error *error)
{
    return sim->def.engine != THRONG_REALTIME ||
           throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: a checkpoint holds one instant, and on realtime clocks never "
                            "agree on one\n  use --engine fibers or --engine threads");
}

bool throng_save(throng_sim *sim, throng_state_image *image, throng_error *error)
{
    *image = (throng_state_image){0};
    if (!has_instants(sim, error))
        return false;
    throng_archive archive;
    archive_begin_saving(&archive, sim);
    keep_all(&archive);
    if (archive_finish(&archive)) {
        *image = (throng_state_image){archive.bytes.items, archive.bytes.count};
        archive.bytes.items = NULL;
    } else {
        throng_error_set(error, archive.error.status, "throng: %s", archive.error.message);
    }
    archive_free(&archive);
    return image->bytes;
}

bool checkpoint_survey(throng_sim *sim, archive_errand *errand)
{
    throng_archive archive;
    archive_begin_saving(&archive, sim);
    archive.errand = errand;
    keep_roster(&archive);
    keep_entities(&archive);
    save_lives(&archive);
    archive_free(&archive);
    return archive.error.status != THRONG_SYSTEM_FAILURE;
}

bool throng_restore(throng_sim *sim, const uint8_t *bytes, size_t size, const char *origin,
                    throng_error *error)
{
    if (!has_instants(sim, error))
        return false;
    throng_archive archive;
    archive_begin_restoring(&archive, sim, (byte_run){bytes, bytes + size}, origin);
    keep_all(&archive);
    if (archive_finish(&archive) && !throng_failure(sim))
        keep_entities_resume(&archive);
    if (archive_is_sound(&archive) && !throng_failure(sim)) {
        if (archive.branching)
            keep_links_serve(&archive);
        lane_schedule_readied(throng_observer(sim));
        sim_take_census(sim);
    }
    /* A hook may have named the key that is at fault. */
    const throng_error *failure = throng_failure(sim) ? throng_failure(sim) : &archive.error;
    const bool restored = failure->status == THRONG_OK;
    if (!restored)
        throng_error_set(error, failure->status, "%s", failure->message);
    archive_free(&archive);
    sim->engine->restored = true;
    sim->result.began = sim->engine->reached;
    control_note_reached(&sim->engine->control, sim->engine->reached);
    return restored;
}
