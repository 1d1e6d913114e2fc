/* Keeping entities. They are found by name, and those that share one by their order, so a later
 * version may add some. Only those that have a state are listed. */
#include "kernel/archive.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NAME = 256 };

static bool has_state(const entity *each)
{
    const throng_metric_def *def = each->def->metrics;
    while (def && def->name &&
           (def->type == THRONG_METRIC_COMPUTED || def->type == THRONG_METRIC_DERIVED))
        def++;
    return each->def->keep || (def && def->name);
}

static const char *title_of(const entity *each)
{
    return *each->name ? each->name : "the model";
}

static void keep_entity(throng_archive *archive, const entity *each)
{
    archive->owner = title_of(each);
    keep_metrics(archive, each);
    throng_keep_group(archive, "state");
    if (each->def->keep && archive_is_sound(archive))
        each->def->keep(archive, each->object);
    throng_keep_close(archive);
}

static void save_entities(throng_archive *archive, const uint64_t *identities, size_t count)
{
    const entities *table = &archive->sim->entities;
    throng_keep_list(archive, "entities", count);
    for (size_t i = 0; i < table->all.count; i++) {
        if (!identities[i])
            continue;
        char name[LONGEST_NAME];
        snprintf(name, sizeof name, "%s", title_of(&table->all.items[i]));
        throng_keep_next(archive);
        throng_keep_text(archive, "name", name, sizeof name);
        archive_word(archive, "identity", identities[i]);
        keep_entity(archive, &table->all.items[i]);
    }
    throng_keep_close(archive);
}

/* Clears the identity of each that it restores. */
static void restore_entities(throng_archive *archive, uint64_t *identities,
                             const numbering *numbers)
{
    const entities *table = &archive->sim->entities;
    for (size_t left = throng_keep_list(archive, "entities", 0); left > 0; left--) {
        char name[LONGEST_NAME];
        throng_keep_next(archive);
        throng_keep_text(archive, "name", name, sizeof name);
        const size_t number = numbering_find(numbers, archive_word(archive, "identity", 0));
        if (!number && archive->branching && !throng_has_kept(archive, "state")) {
            throng_keep_ignore(archive, "metrics"); /* which the branch no longer reports */
            continue;
        }
        if (!number || !identities[number - 1]) {
            throng_archive_refuse(archive,
                                  "it holds a part of %s that this model lacks\n"
                                  "  leave out the change that took it away",
                                  name);
            return;
        }
        identities[number - 1] = 0;
        keep_entity(archive, &table->all.items[number - 1]);
    }
    throng_keep_close(archive);
    for (size_t i = 0; i < table->all.count; i++)
        if (identities[i] && table->all.items[i].def->start)
            throng_archive_refuse(archive,
                                  "%.200s has a part that the saved run lacks\n"
                                  "  leave out the change that added it, or run from the start",
                                  title_of(&table->all.items[i]));
}

/* With its first metric, so that a branch can add a table of metrics between two of a section's. */
static uint64_t identity_of(throng_archive *archive, numbering *namesakes, const entity *each)
{
    const throng_metric_def *first = each->def->metrics;
    char name[2 * LONGEST_NAME];
    snprintf(name, sizeof name, "%s %s", each->name, first && first->name ? first->name : "");
    return archive_identity(archive, namesakes, name);
}

void throng_keep_nothing(throng_archive *archive, void *object)
{
    (void)archive, (void)object;
}

void keep_entities(throng_archive *archive)
{
    const entities *table = &archive->sim->entities;
    numbering namesakes = {0}, numbers = {0};
    uint64_t *identities = calloc(table->all.count, sizeof *identities);
    if (!identities) {
        archive_had_memory(archive, false);
        return;
    }
    for (size_t i = 0; i < table->all.count; i++) {
        if (!has_state(&table->all.items[i]))
            continue;
        identities[i] = identity_of(archive, &namesakes, &table->all.items[i]);
        archive_had_memory(archive, numbering_add(&numbers, identities[i], i + 1));
    }
    if (archive->restoring)
        restore_entities(archive, identities, &numbers);
    else
        save_entities(archive, identities, numbers.any.count);
    /* Last, since what no hook could keep is the better reason. */
    if (archive->sim->unkept && !archive->errand)
        throng_archive_refuse(archive,
                              "%.200s has no `keep` hook, so its state would be lost\n"
                              "  give it one: throng_keep_nothing, if only its metrics change",
                              archive->sim->unkept);
    free(namesakes.slots);
    free(numbers.slots);
    free(identities);
}

void keep_entities_resume(throng_archive *archive)
{
    const entities *table = &archive->sim->entities;
    for (size_t i = 0; i < table->all.count && archive_is_sound(archive); i++) {
        const entity *each = &table->all.items[i];
        archive->owner = title_of(each);
        if (each->def->resume)
            each->def->resume(archive, each->object);
    }
}
