/* Families of keys: finds what follows the dot of each member, and reads the members' values. */
#include "model/family.h"

#include "model/formula.h"
#include "model/lists.h"
#include "model/targets.h"

#include <math.h>

const throng_key_def *family_member_key(const throng_section *section, const throng_key_def *family,
                                        span name, throng_error *cause)
{
    const bool by_attribute = family->family == THRONG_BY_ATTRIBUTE;
    const span member = span_tail(name);
    if (!member.length || (by_attribute ? span_name : span_path)(member).length != member.length) {
        throng_error_set(cause, THRONG_BAD_MODEL,
                         "%s has no key \"%.*s\"\n  write %s.NAME, with the name of %s",
                         section_title_of(section).text, SHOWN(name), family->name,
                         by_attribute ? "an attribute: letters, digits and _"
                                      : describe_kinds(family->member_kinds).text);
        return NULL;
    }
    throng_key_def *key = ARENA_NEW(&section->model->memory, throng_key_def, 1);
    const char *copy = span_copy(&section->model->memory, name);
    if (!key || !copy) {
        model_out_of_memory(section->model);
        return NULL;
    }
    *key = *family;
    key->name = copy;
    key->of_item |= by_attribute;
    if (by_attribute && span_position(member, "size speed") >= 0) {
        key->min = 0;
        key->max = INFINITY;
    }
    return key;
}

static bool belongs(const setting *given, const throng_key_def *family)
{
    return given->key->offset == family->offset;
}

static bool identify(throng_section *section, const setting *given, throng_member *member)
{
    const throng_key_def *key = given->key;
    const span name = span_tail(span_of(key->name));
    *member = (throng_member){.key = key->name};
    if (key->family == THRONG_BY_SECTION)
        return target_of_member(section, given, name, &member->section);
    throng_error cause = {0};
    return attribute_to_set(section->model, name, &member->attribute, &cause) ||
           section_blame(section, key->name, &cause);
}

/* Where in its family the section or attribute was last seen, which may be in another family. */
static size_t *mark_of(throng_model *model, const throng_member *member)
{
    return member->section ? &member->section->member_mark
                           : &model->attributes.all.items[member->attribute].member_mark;
}

/* Lists each member once, with the setting that counts: an override takes the place of a line. */
static bool gather(throng_section *section, const throng_key_def *family, throng_member *members,
                   const setting **sources, size_t *count)
{
    for (const setting *given = section->members; given; given = given->next) {
        throng_member member;
        if (!belongs(given, family))
            continue;
        if (!identify(section, given, &member))
            return false;
        size_t *mark = mark_of(section->model, &member);
        if (*mark >= *count || mark_of(section->model, &members[*mark]) != mark)
            *mark = (*count)++;
        else if (!given->override)
            return section_refuse_repeat(section, sources[*mark], given->line);
        members[*mark] = member;
        sources[*mark] = given;
    }
    return true;
}

static bool read_member(throng_section *section, const setting *given, throng_member *member)
{
    if (given->key->type != THRONG_KEY_FORMULA)
        return list_read_shares(section, given, &member->shares);
    member->formula = member->section ? formula_compile(section, given)
                                      : formula_compile_setter(section, given, member->attribute);
    return member->formula != NULL;
}

bool family_fill(throng_section *section, const throng_key_def *family)
{
    size_t most = 0;
    for (const setting *given = section->members; given; given = given->next)
        most += belongs(given, family);
    if (!most)
        return true;
    throng_member *members = ARENA_NEW(&section->model->memory, throng_member, most);
    const setting **sources = ARENA_NEW(&section->model->memory, const setting *, most);
    if (!members || !sources)
        return model_out_of_memory(section->model);
    size_t count = 0;
    if (!gather(section, family, members, sources, &count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_member(section, sources[i], &members[i]))
            return false;
    *(throng_family *)((char *)section->object + family->offset) =
        (throng_family){.items = members, .count = count};
    return true;
}
