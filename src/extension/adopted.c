/* Completes a user's kind, and runs its hooks among those of its role. */
#include "extension/adopted.h"

#include "extension/roles.h"
#include "extension/showcase.h"
#include "kernel/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const throng_section_kind *base_of(const throng_section_kind *own)
{
    const throng_section_kind *const bases[] = {&station_role, &species_role};
    for (size_t i = 0; own->role && i < COUNT_OF(bases); i++)
        if (strcmp(own->role, bases[i]->role) == 0)
            return bases[i];
    return NULL;
}

/* ---- Hooks ---- */

static const adopted *maker_of(const throng_section *section)
{
    return (const adopted *)throng_section_kind_of(section);
}

static showcase *tail_of(const throng_section *section)
{
    return (showcase *)((char *)throng_section_object(section) + maker_of(section)->tail_offset);
}

/* The first entity from `from` on whose object is the section's, or NULL. */
static const entity *entity_of(const throng_section *section, size_t from)
{
    const entities *table = &throng_section_sim(section)->entities;
    for (size_t i = from; i < table->all.count; i++)
        if (table->all.items[i].object == throng_section_object(section) &&
            *table->all.items[i].name)
            return &table->all.items[i];
    return NULL;
}

/* Entities from `first` on came with the section, and those from `users` on by the user's hook. */
static bool add_entity(throng_section *section, size_t first, size_t users)
{
    const adopted *made = maker_of(section);
    throng_sim *sim = throng_section_sim(section);
    const entity *given = entity_of(section, first);
    const char *name = throng_section_name(section);
    const bool has_own = !made->base && entity_of(section, users);
    if (has_own && (made->own->start || made->own->verify || made->own->keep))
        return throng_section_error(section, NULL,
                                    "its kind has hooks of an entity, and also adds its own\n"
                                    "  move `start`, `verify` and `keep` to that entity");
    if (has_own)
        return true;
    if (!made->own->keep && !sim->unkept)
        sim->unkept = name;
    throng_protected *guard = given ? given->guard : throng_section_object(section);
    return throng_entity_add(sim, name, &made->entity, throng_section_object(section),
                             made->metrics->name ? guard : NULL);
}

/* Stories then tell apart the protected objects in the user's part that have no name. Labels go
 * before entities' names, and earlier labels before later ones. */
static bool label_parts(const throng_section *section, size_t users)
{
    const adopted *made = maker_of(section);
    throng_sim *sim = throng_section_sim(section);
    const char *object = throng_section_object(section);
    const size_t from = made->base ? made->base->object_size : 0, size = made->own->object_size;
    for (size_t i = users; i < sim->entities.all.count; i++) {
        const entity *each = &sim->entities.all.items[i];
        if (*each->name && (uintptr_t)each->guard - (uintptr_t)object < size &&
            !throng_label_guard(sim, each->guard, each->name))
            return false;
    }
    char name[sizeof(((throng_label *)NULL)->text)];
    snprintf(name, sizeof name, "%.80s at offset", throng_section_name(section));
    return size == from ||
           throng_label_add(sim, &(throng_label_def){name, object + from, .size = 1,
                                                     .count = size - from, .from = from});
}

/* So that a kind needs no code for them. */
static void set_up_metrics(const throng_section *section)
{
    const adopted *made = maker_of(section);
    char *object = throng_section_object(section);
    if (!made->base && made->metrics->name)
        throng_protected_init((throng_protected *)object, THRONG_RANK_STATION);
    for (const throng_metric_def *each = made->metrics; each->name; each++)
        if (each->type == THRONG_METRIC_COUNTER)
            *(throng_counter *)(object + each->offset) =
                throng_counter_add(throng_section_sim(section));
}

static bool build(throng_section *section)
{
    const adopted *made = maker_of(section);
    const entities *table = &throng_section_sim(section)->entities;
    showcase *tail = tail_of(section);
    if (tail->position.count > 1)
        return throng_section_error(section, "position",
                                    "it has %zu points\n  give one, as `position = 10, 20`",
                                    tail->position.count);
    tail->first_entity = table->all.count;
    if (made->base && made->base->build && !made->base->build(section))
        return false;
    set_up_metrics(section);
    const size_t users = table->all.count;
    const size_t gauges = throng_scenery_of(throng_section_sim(section))->gauge_count;
    sim_seed_hooks(throng_section_sim(section), throng_section_key(section), "[build]");
    if (made->own->build && !made->own->build(section))
        return false;
    tail->has_gauges = throng_scenery_of(throng_section_sim(section))->gauge_count > gauges;
    const bool added =
        add_entity(section, tail->first_entity, users) && label_parts(section, users);
    tail->entity_end = table->all.count;
    return added;
}

static bool connect(throng_section *section)
{
    const adopted *made = maker_of(section);
    sim_seed_hooks(throng_section_sim(section), throng_section_key(section), "[connect]");
    return (!made->base || made->base->connect(section)) &&
           (!made->own->connect || made->own->connect(section));
}

static bool finish(throng_section *section)
{
    const adopted *made = maker_of(section);
    return (!made->own->finish || made->own->finish(section)) &&
           (made->base || showcase_open(tail_of(section), section));
}

static void review(throng_section *section)
{
    const adopted *made = maker_of(section);
    if (made->base && made->base->review)
        made->base->review(section);
    if (made->own->review)
        made->own->review(section);
}

/* ---- The tables ---- */

static size_t count_keys(const throng_key_def *keys)
{
    size_t count = 0;
    while (keys && keys[count].name)
        count++;
    return count;
}

static bool complete_keys(adopted *made)
{
    const throng_key_def *inherited = made->base ? made->base->keys : NULL;
    const size_t own_count = count_keys(made->own->keys), more = count_keys(inherited);
    throng_key_def *key = made->keys = calloc(own_count + more + 2, sizeof *key);
    if (!key)
        return false;
    bool has_position = made->base;
    for (size_t i = 0; i < own_count; i++, key++) {
        *key = made->own->keys[i];
        key->help = key->help ? key->help : "";
        key->fixed |= key->type != THRONG_KEY_FORMULA && !key->changeable;
        if (key->min > 0 && key->max == 0)
            key->max = INFINITY;
        has_position |= strcmp(key->name, "position") == 0;
    }
    while (inherited && inherited->name)
        *key++ = *inherited++;
    if (!has_position)
        *key = (throng_key_def){"position", THRONG_KEY_POINTS,
                                made->tail_offset + offsetof(showcase, position), .unit = "m",
                                .help = "Where it stands on the plan: x, y."};
    return true;
}

static size_t count_metrics(const throng_metric_def *metrics)
{
    size_t count = 0;
    while (metrics && metrics[count].name)
        count++;
    return count;
}

/* Returns the new end. */
static throng_metric_def *append_metrics(throng_metric_def *end, const throng_metric_def *more)
{
    for (; more && more->name; more++, end++) {
        *end = *more;
        end->help = more->help ? more->help : "";
    }
    return end;
}

static bool complete_metrics(adopted *made)
{
    const throng_metric_def *own = made->own->metrics;
    const throng_metric_def *inherited = made->base ? made->base->metrics : NULL;
    made->all_metrics =
        calloc(count_metrics(inherited) + count_metrics(own) + 1, sizeof *made->all_metrics);
    if (!made->all_metrics)
        return false;
    throng_metric_def *rest = append_metrics(made->all_metrics, inherited);
    append_metrics(rest, own);
    made->metrics = rest;
    return true;
}

adopted *adopt(const throng_section_kind *own)
{
    adopted *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    const size_t unit = _Alignof(max_align_t);
    *made = (adopted){*own, own, base_of(own),
                      .tail_offset = (own->object_size + unit - 1) / unit * unit};
    if (!complete_keys(made) || !complete_metrics(made)) {
        adopted_free(made);
        return NULL;
    }
    made->entity = (throng_entity_def){
        .metrics = made->metrics, .start = own->start, .verify = own->verify, .keep = own->keep};

    throng_section_kind *kind = &made->kind;
    kind->help = own->help ? own->help : "A kind of your own.";
    kind->object_size = made->tail_offset + sizeof(showcase);
    kind->keys = made->keys;
    kind->metrics = made->all_metrics->name ? made->all_metrics : NULL;
    if (made->base && !kind->palette.starter)
        kind->palette.starter = made->base->palette.starter;
    kind->build = build;
    kind->connect = connect;
    kind->finish = finish;
    kind->review = review;
    kind->start = NULL;
    kind->verify = NULL;
    kind->keep = NULL;
    return made;
}

const adopted *adopted_as(const throng_section_kind *kind)
{
    return kind->build == build ? (const adopted *)kind : NULL;
}

void adopted_free(const adopted *made)
{
    if (!made)
        return;
    free(made->keys);
    free(made->all_metrics);
    free((void *)made);
}
