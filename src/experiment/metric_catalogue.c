/* Metrics by name. */
#include "experiment/metric_catalogue.h"

#include "experiment/factor.h"
#include "experiment/metric_words.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_named(const char *name, const throng_metric_info *info)
{
    const char *const parts[] = {info->entity, info->metric, info->statistic};
    for (size_t i = 0; i < COUNT_OF(parts) && *parts[i]; i++) {
        const size_t length = strlen(parts[i]);
        if ((i && *name++ != '.') || strncmp(name, parts[i], length) != 0)
            return false;
        name += length;
    }
    return !*name;
}

static size_t look_up(const catalogue *all, const char *name)
{
    const uint32_t position =
        name && all->entries.count ? name_index_find(&all->index, span_of(name)) : NAME_ABSENT;
    return position == NAME_ABSENT ? NOT_CATALOGUED : position - 1;
}

static bool enter(catalogue *all, const char *name, int time_power)
{
    const sweep_metric entry = {span_copy(&all->memory, span_of(name)), time_power};
    if (!entry.name || !name_index_reserve(&all->index, &all->memory, all->entries.count + 1) ||
        !ARRAY_PUSH(all->entries, entry))
        return false;
    *name_index_claim(&all->index, span_of(entry.name)) = (uint32_t)all->entries.count;
    return true;
}

bool catalogue_add(catalogue *all, const throng_sim *sim, throng_metric metric, size_t ordinal)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    if (ordinal < all->entries.count && is_named(all->entries.items[ordinal].name, &info))
        return true;
    char *name = metric_full_name(sim, metric);
    const bool added =
        name && (look_up(all, name) != NOT_CATALOGUED || enter(all, name, info.time_power));
    all->irregular |= look_up(all, name) != ordinal;
    free(name);
    return added;
}

bool catalogue_add_all(catalogue *all, const throng_sim *sim)
{
    size_t ordinal = 0;
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric))
        if (!catalogue_add(all, sim, metric, ordinal++))
            return false;
    return true;
}

size_t catalogue_place(const catalogue *all, const throng_sim *sim, throng_metric metric,
                       size_t ordinal)
{
    if (!all->irregular && ordinal < all->entries.count)
        return ordinal;
    char *name = metric_full_name(sim, metric);
    const size_t place = look_up(all, name);
    free(name);
    return place;
}

size_t catalogue_match(const catalogue *all, const char *pattern, size_t from)
{
    for (; from < all->entries.count; from++)
        if (fnmatch(pattern, all->entries.items[from].name, FNM_CASEFOLD) == 0)
            return from;
    return NOT_CATALOGUED;
}

bool catalogue_refuse(const catalogue *all, const char *pattern, throng_error *error)
{
    throng_suggestion guess = {.word = pattern};
    const size_t length = strlen(pattern);
    for (size_t i = 0; i < all->entries.count; i++) {
        const char *name = all->entries.items[i].name;
        if (strncasecmp(name, pattern, length) == 0 && strcmp(name + length, ".mean") == 0) {
            guess.best = name;
            break;
        }
        throng_suggest(&guess, name);
    }
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: the model has no metric \"%.200s\"\n  %s%.200s%s", pattern,
                            guess.best ? "did you mean \"" : "`throng run MODEL --json` lists them",
                            guess.best ? guess.best : "", guess.best ? "\"?" : "");
}

bool places_include(const place_list *places, size_t place)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i] == place)
            return true;
    return false;
}

static bool choose(const catalogue *all, const char *pattern, place_list *chosen,
                   throng_error *error)
{
    size_t place = catalogue_match(all, pattern, 0);
    if (place == NOT_CATALOGUED)
        return catalogue_refuse(all, pattern, error);
    for (; place != NOT_CATALOGUED; place = catalogue_match(all, pattern, place + 1))
        if (!places_include(chosen, place) && !ARRAY_PUSH(*chosen, place))
            return sweep_out_of_memory(error);
    return true;
}

bool catalogue_choose(const catalogue *all, const char *list, place_list *chosen,
                      throng_error *error)
{
    for (metric_list names = {.rest = list}; metric_list_next(&names);)
        if (!choose(all, names.pattern, chosen, error))
            return false;
    return true;
}

void catalogue_free(catalogue *all)
{
    free(all->entries.items);
    arena_free(&all->memory);
    *all = (catalogue){0};
}
