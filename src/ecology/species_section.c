/* The [species] and [stage] sections. A species builds its stages with itself. */
#include "ecology/alterations.h"
#include "ecology/descriptions.h"
#include "ecology/species.h"
#include "throng/lineage.h"
#include "throng/neighbours.h"
#include "throng/stepping.h"
#include "throng/turns.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_STAGES = 200 }; /* in a model; a species without any counts as one */

void animal_keep(throng_archive *archive, throng_handle agent, void *state)
{
    const species *kind = throng_shared_of(throng_archive_self(archive), agent);
    animal *it = state;
    if (throng_is_altering(archive))
        animal_alter(archive, agent);
    throng_keep(archive, "offspring", &it->offspring);
    throng_keep(archive, "energy", &it->energy);
    throng_keep(archive, "age", &it->age);
    it->stage = (uint8_t)throng_keep_choice(archive, "stage", it->stage, kind->all.part_count);
    it->stage_age = throng_keep_choice(archive, "stage_age", it->stage_age, LONGEST_STAGE_AGE + 1) &
                    LONGEST_STAGE_AGE;
    if (kind->extent->many)
        throng_herd_keep(archive, kind->all.parts[it->stage]->herd, agent);
}

static bool examine(throng_agent *self, throng_handle agent, throng_vitals *vitals)
{
    const animal_view it = animal_view_of(self, agent);
    *vitals = (throng_vitals){
        .kind = throng_section_name(it.kind->all.section),
        .state = stage_is_whole(it.stage) ? NULL : throng_section_name(it.stage->section),
        .measures = {it.me->energy}};
    /* A dying member asks outside any lock, and has no need of the answer. */
    return !it.stage->herd || throng_takes_locks(self) ||
           throng_herd_holds(self, it.stage->herd, agent);
}

/* ---- Building ---- */

static bool gather_stages(species *kind)
{
    species_stage *all = &kind->all;
    all->parts =
        throng_alloc(throng_section_sim(all->section), MAX_STAGES, sizeof(species_stage *));
    size_t seen = 0;
    for (throng_section *each = throng_section_first(all->section, stage_kind.name);
         all->parts && each; each = throng_section_next(each)) {
        species_stage *stage = throng_section_object(each);
        if (++seen > MAX_STAGES)
            return throng_section_error(each, NULL, "there are more than %d stages\n  merge some",
                                        MAX_STAGES);
        if (stage->keys.of != all->section)
            continue;
        stage->section = each;
        stage->kind = kind;
        stage->rank = (uint8_t)all->part_count;
        stage->parts = &all->parts[all->part_count];
        stage->part_count = 1;
        all->parts[all->part_count++] = stage;
    }
    if (all->parts && all->part_count == 0)
        all->parts[all->part_count++] = all;
    return all->parts;
}

int64_t species_founders(const species *kind)
{
    int64_t founders = kind->all.founders + kind->all.painted;
    for (size_t i = 0; i < kind->all.part_count && !stage_is_whole(kind->all.parts[i]); i++)
        founders += kind->all.parts[i]->founders + kind->all.parts[i]->painted;
    return founders;
}

void forerunners_add(forerunners *before, const species *kind)
{
    before->species++;
    before->stages += kind->all.part_count;
    before->founders += species_founders(kind);
}

forerunners species_before(const throng_section *section)
{
    forerunners before = {0};
    for (const throng_section *each = throng_section_first(section, species_kind.name);
         each && each != section; each = throng_section_next(each))
        forerunners_add(&before, throng_section_object(each));
    return before;
}

static bool check_room(const species *kind, forerunners before)
{
    const throng_section *section = kind->all.section;
    int64_t founders = species_founders(kind);
    if (founders == 0 && !throng_section_has(section, "count") && !kind->all.at.patch_count)
        return throng_section_error(
            section, NULL,
            "it needs the key \"count\"\n  add a line `count = ...` with the "
            "number of founders, here or in one of its stages");
    founders += before.founders;

    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    if (before.stages + kind->all.part_count > MAX_STAGES)
        return throng_section_error(
            section, NULL, "there are more than %d species and stages\n  merge some", MAX_STAGES);
    if (founders > max_agents)
        return throng_section_error(section, "count",
                                    "%" PRId64 " creatures are more than [run] max_agents, %" PRId64
                                    "\n  lower the count, or raise that limit",
                                    founders, max_agents);
    if (!kind->extent->many && (size_t)founders > kind->extent->water)
        return throng_section_error(
            section, "count",
            "%" PRId64 " creatures do not fit on %zu locations\n"
            "  lower the count, enlarge the grid, or set [grid] occupancy = many",
            founders, kind->extent->water);
    return true;
}

/* The species comes first, and then its stages. */
static bool for_each_stage(species *kind, bool (*act)(species_stage *))
{
    bool done = act(&kind->all);
    for (size_t i = 0; done && i < kind->all.part_count && !stage_is_whole(kind->all.parts[i]); i++)
        done = act(kind->all.parts[i]);
    return done;
}

static bool reserve_places(species_stage *stage)
{
    stage->painted = throng_grid_reserve(stage->kind->grid, stage->section, &stage->at);
    return stage->painted >= 0;
}

static bool trace(const species *kind)
{
    const species_stage *all = &kind->all;
    const char **stages =
        throng_alloc(throng_section_sim(all->section), all->part_count + 1, sizeof *stages);
    for (size_t i = 0; stages && i < all->part_count && !stage_is_whole(all->parts[i]); i++)
        stages[i] = throng_section_name(all->parts[i]->section);
    throng_kind_trace(kind->kind, &(throng_lineage_def){
                                      .measures = {"energy"}, .parts = stages, .examine = examine});
    return stages;
}

static throng_kind_def describe_members(species *kind, size_t rank)
{
    static throng_wait (*const turns[])(throng_agent *) = {[LIFE_FIXED] = animal_fixed_turn,
                                                           [LIFE_PLAIN] = animal_plain_turn,
                                                           [LIFE_RICH] = animal_rich_turn};
    return (throng_kind_def){.name = throng_section_name(kind->all.section),
                             .state_size = sizeof(animal),
                             .step = turns[species_style(kind)],
                             .describe = animal_describe,
                             .keep = animal_keep,
                             .shared = kind,
                             .phase = (throng_phase)(THRONG_PHASE_CREATURES + 1 + rank),
                             .lockstep = true};
}

static bool add_herds(species *kind)
{
    for (size_t i = 0; kind->extent->many && i < kind->all.part_count; i++) {
        species_stage *stage = kind->all.parts[i];
        stage->herd = throng_herd_add(kind->grid, kind->kind, stage->look);
        if (!stage->herd)
            return false;
        if (!stage_is_whole(stage))
            throng_herd_mark(stage->herd, offsetof(animal, stage), stage->rank);
    }
    return true;
}

bool species_begin(throng_section *section, forerunners before, throng_kind_def *members)
{
    species *kind = throng_section_object(section);
    kind->all.section = section;
    kind->all.kind = kind;
    kind->grid = throng_grid_of(section);
    if (!kind->grid)
        return false;
    kind->extent = throng_grid_extent(kind->grid);
    kind->flow = current_of(section);
    kind->turn_length = throng_sim_settings(throng_section_sim(section))->ticks_per_unit;
    kind->causes[CENSUS_STARVED] = "starved";
    kind->causes[CENSUS_EATEN] = "eaten";
    kind->causes[CENSUS_RANDOM] = "random";
    kind->event_count = CENSUS_NAMED;
    if (kind->extent->is_open)
        kind->causes[kind->event_count++] = "exported";
    if (!gather_stages(kind) || !for_each_stage(kind, reserve_places) ||
        !check_room(kind, before) || !for_each_stage(kind, stage_gather_rules) ||
        !for_each_stage(kind, stage_gather_diet))
        return false;
    *members = describe_members(kind, before.species);
    return true;
}

bool species_complete(species *kind, forerunners before, throng_kind *members)
{
    kind->kind = members;
    if (!members)
        return false;
    throng_grid_read_by(kind->grid, members);
    return trace(kind) && for_each_stage(kind, census_open) && species_dress(kind, before.stages) &&
           add_herds(kind);
}

static bool build(throng_section *section)
{
    const forerunners before = species_before(section);
    species *kind = throng_section_object(section);
    throng_kind_def members;
    if (!species_begin(section, before, &members) ||
        !species_complete(kind, before, throng_kind_add(throng_section_sim(section), &members)))
        return false;
    if (members.step == animal_fixed_turn)
        throng_set_tile_turns(kind->kind, animal_fixed_turns);
    return true;
}

species_stage *stage_of(const throng_section *section)
{
    const throng_section_kind *kind = throng_section_kind_of(section);
    const bool is_users = kind->role && strcmp(kind->role, species_kind.name) == 0;
    return is_users || kind == &species_kind || kind == &stage_kind ? throng_section_object(section)
                                                                    : NULL;
}

static bool connect(throng_section *section)
{
    return stage_connect(throng_section_object(section));
}

const throng_section_kind species_kind = {
    .name = "species",
    .help = "Creatures that move, eat, die and breed once each time unit.",
    .object_size = sizeof(species),
    .keys = species_keys,
    .metrics = species_metrics,
    .more_metrics = species_more_metrics,
    .build = build,
    .connect = connect,
    .review = stage_review,
    .palette = {.heading = "Grid", .starter = "count = 200", .glyph = "●", .colour = 0xf5d558}};

const throng_section_kind stage_kind = {
    .name = "stage",
    .help = "A part of a species' life, or a state such as `infected`, with rules of its own.",
    .object_size = sizeof(species_stage),
    .keys = stage_keys,
    .metrics = species_metrics,
    .more_metrics = stage_more_metrics,
    .connect = connect,
    .review = stage_review,
    .palette = {.heading = "Grid", .glyph = "◐", .colour = 0xf5d558}};
