/* Finds the groups of keys in the schema. A group has the first key of each name that claims it. */
#include "cli/key_groups.h"

#include "base/append.h"

#include <string.h>

static bool same_text(const char *one, const char *other)
{
    return strcmp(one ? one : "", other ? other : "") == 0;
}

/* Counts through the keys of all kinds that have a group; NULL follows the last. */
typedef struct {
    size_t kind;
    const throng_key_def *key;
} cursor;

static const throng_key_def *next_grouped(cursor *at)
{
    for (; schema_kind(at->kind); at->kind++, at->key = NULL) {
        at->key = at->key ? at->key + 1 : schema_kind(at->kind)->keys;
        for (; at->key && at->key->name; at->key++)
            if (at->key->group)
                return at->key;
    }
    return NULL;
}

/* A NULL namesake is any. */
static cursor first_of(const char *group, const throng_key_def *namesake)
{
    cursor at = {0};
    while (next_grouped(&at))
        if (same_text(at.key->group, group) &&
            (!namesake ||
             (same_text(at.key->name, namesake->name) && at.key->family == namesake->family)))
            break;
    return at;
}

static bool is_first(cursor at, const throng_key_def *namesake)
{
    const cursor first = first_of(at.key->group, namesake);
    return first.kind == at.kind && first.key == at.key;
}

const char *group_name(size_t index)
{
    for (cursor at = {0}; next_grouped(&at);)
        if (is_first(at, NULL) && index-- == 0)
            return at.key->group;
    return NULL;
}

const throng_key_def *group_key(const char *group, size_t index)
{
    for (cursor at = {0}; next_grouped(&at);)
        if (same_text(at.key->group, group) && is_first(at, at.key) && index-- == 0)
            return at.key;
    return NULL;
}

bool group_covers(const throng_key_def *key)
{
    const throng_key_def *first = key->group ? first_of(key->group, key).key : NULL;
    return first && first->required == key->required && same_text(first->help, key->help) &&
           same_text(first->fallback, key->fallback) &&
           same_text(schema_value(first).text, schema_value(key).text);
}

phrase group_keys_of(const char *group, const throng_section_kind *kind, const char *quote)
{
    phrase words = {0};
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (same_text(key->group, group) && group_covers(key))
            APPEND_TEXT(words.text, "%s%s%s%s", *words.text ? ", " : "", quote,
                        schema_key_name(key).text, quote);
    return words;
}
