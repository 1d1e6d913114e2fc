/* Families of keys: finds what follows the dot of each member, and reads the members' values. */
#include "model/family.h"

#include "model/formula.h"
#include "model/lists.h"
#include "model/painting.h"
#include "model/targets.h"

#include <math.h>

enum { MOST_NAMED_MEMBERS = 32 };

const throng_key_def *family_member_key(const throng_section *section, const throng_key_def *family,
                                        span name, throng_error *cause)
{
    const bool by_attribute = family->family == THRONG_BY_ATTRIBUTE;
    const bool by_section = family->family == THRONG_BY_SECTION;
    const span member = span_tail(name);
    if (family->family != THRONG_BY_ROW &&
        (!member.length || (by_section ? span_path : span_name)(member).length != member.length)) {
        throng_error_set(cause, THRONG_BAD_MODEL,
                         "%s has no key \"%.*s\"\n  write %s.NAME, with the name of %s",
                         section_title_of(section).text, SHOWN(name), family->name,
                         by_section     ? describe_kinds(family->member_kinds).text
                         : by_attribute ? "an attribute: letters, digits and _"
                                        : "your choice: letters, digits and _");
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
    if (key->family == THRONG_BY_NAME) {
        arena *memory = &section->model->memory;
        span folded;
        member->name = span_fold(memory, name, &folded) ? span_copy(memory, folded) : NULL;
        if (!member->name)
            model_out_of_memory(section->model);
        return member->name != NULL;
    }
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

/* Its index among the `count` members so far, or `count` if it is new. */
static size_t index_among(throng_model *model, const throng_member *members, size_t count,
                          const throng_member *member)
{
    if (member->name) {
        size_t index = 0;
        while (index < count && !span_same(span_of(members[index].name), span_of(member->name)))
            index++;
        return index;
    }
    size_t *mark = mark_of(model, member);
    if (*mark >= count || mark_of(model, &members[*mark]) != mark)
        *mark = count;
    return *mark;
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
        const size_t index = index_among(section->model, members, *count, &member);
        if (member.name && index == MOST_NAMED_MEMBERS)
            return throng_section_error(section, member.key,
                                        "there are more than %d keys %s.NAME\n  merge some",
                                        MOST_NAMED_MEMBERS, family->name);
        if (index == *count)
            ++*count;
        else if (!given->override)
            return section_refuse_repeat(section, sources[index], given->line);
        members[index] = member;
        sources[index] = given;
    }
    return true;
}

static bool read_member(throng_section *section, const setting *given, throng_member *member)
{
    if (given->key->type != THRONG_KEY_FORMULA)
        return list_read_shares(section, given, &member->shares);
    member->formula = given->key->family == THRONG_BY_ATTRIBUTE
                          ? formula_compile_setter(section, given, member->attribute)
                          : formula_compile(section, given);
    return member->formula != NULL;
}

bool family_fill(throng_section *section, const throng_key_def *family)
{
    if (family->family == THRONG_BY_ROW)
        return painting_fill(section, family);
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
