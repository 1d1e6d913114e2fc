/* The list of built-in kinds and a user's, in the order in which they are built. */
#include "base/shortage.h"
#include "extension/adopted.h"
#include "extension/roles.h"
#include "extension/schema_check.h"
#include "throng/network.h"
#include "throng/plugin.h"

#include <stdlib.h>
#include <string.h>

static size_t length_of(const throng_section_kind *const *kinds)
{
    size_t count = 0;
    while (kinds && kinds[count])
        count++;
    return count;
}

static bool is_free(const throng_section_kind *const *kinds, const char *name, throng_error *error)
{
    /* [set] holds overrides, and the rest are topics of `throng help`. */
    static const char *const reserved[] = {"run",   "template",    "subnet",   "set",
                                           "units", "expressions", "examples", NULL};
    const char *const *word = reserved;
    while (*word && strcmp(*word, name) != 0)
        word++;
    while (*kinds && strcmp((*kinds)->name, name) != 0)
        kinds++;
    return !(*word || *kinds) ||
           throng_error_set(error, THRONG_BAD_MODEL,
                            "the kind [%.80s]: %s has that name already\n  rename it", name,
                            *kinds && adopted_as(*kinds) ? "another of your kinds" : "throng");
}

/* Paths and sinks connect after all that can lead to them. */
static void insert(const throng_section_kind **kinds, const adopted *made)
{
    size_t at = 0;
    while (kinds[at] && !(made->base == &station_role && kinds[at] == &throng_path_kind))
        at++;
    memmove(&kinds[at + 1], &kinds[at], length_of(&kinds[at]) * sizeof(throng_section_kind *));
    kinds[at] = &made->kind;
}

const throng_section_kind *const *throng_kinds_with(const throng_section_kind *const *own,
                                                    throng_error *error)
{
    const size_t built_in = length_of(throng_builtin_kinds()), count = length_of(own);
    const throng_section_kind **kinds = calloc(built_in + count + 1, sizeof(throng_section_kind *));
    bool sound = kinds;
    if (kinds)
        memcpy(kinds, throng_builtin_kinds(), built_in * sizeof(throng_section_kind *));
    for (size_t i = 0; sound && i < count; i++) {
        const adopted *made = schema_check(own[i], error) && is_free(kinds, own[i]->name, error)
                                  ? adopt(own[i])
                                  : NULL;
        if (made)
            insert(kinds, made);
        sound = made;
    }
    if (sound)
        return kinds;
    shortage_give_cause(error);
    throng_kinds_free(kinds);
    return NULL;
}

void throng_kinds_free(const throng_section_kind *const *kinds)
{
    for (size_t i = 0; kinds && kinds[i]; i++)
        adopted_free(adopted_as(kinds[i]));
    free((void *)kinds);
}
