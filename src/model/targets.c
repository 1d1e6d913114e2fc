/* Finds the sections that keys name, checks their kinds, and suggests near misses. */
#include "model/targets.h"

#include "base/append.h"
#include "model/parts.h"

#include <stdio.h>
#include <string.h>

bool kind_is_among(const throng_section_kind *kind, const char *kinds)
{
    return !kinds || span_position(span_of(kind->name), kinds) >= 0 ||
           (kind->role && span_position(span_of(kind->role), kinds) >= 0);
}

kinds_phrase describe_kinds(const char *kinds)
{
    kinds_phrase phrase = {""};
    span rest = span_of(kinds ? kinds : "section");
    for (span kind; span_take_word(&rest, &kind);) {
        const char *joint = span_trim(rest).length ? ", " : " or ";
        APPEND_TEXT(phrase.text, "%s%s %.*s", *phrase.text ? joint : "",
                    strchr("aeio", kind.start[0]) || span_is(kind, "unpack") ? "an" : "a",
                    SHOWN(kind));
    }
    return phrase;
}

static throng_section *stood_for(throng_section *named)
{
    return named && named->assembly && named->assembly->entry ? named->assembly->entry : named;
}

static void refuse_missing(throng_model *model, scope where, span name, const char *kinds,
                           throng_error *cause)
{
    const template *plan = template_find(model, span_head(name));
    if (plan) {
        throng_error_set(cause, THRONG_BAD_MODEL,
                         "\"%.*s\" names a template or its part, which is only a pattern\n"
                         "  name a [subnet] that has `of = %s`; inside the template, leave out "
                         "\"%s.\"",
                         SHOWN(name), plan->name, plan->name);
        return;
    }
    guess nearest = {.word = name};
    scope_offer_parameters(where, &nearest);
    scope_offer_parts(where, &nearest);
    for (size_t i = 0; i < model->sections.count; i++)
        if (kind_is_among(stood_for(model->sections.items[i])->kind, kinds))
            guess_offer(&nearest, span_of(model->sections.items[i]->name));
    throng_error_set(cause, THRONG_BAD_MODEL,
                     "no section is called \"%.*s\"\n  %sadd one with that name, or name %s",
                     SHOWN(name), guess_question(&nearest).text, describe_kinds(kinds).text);
}

static bool find(const throng_section *section, const char *key, scope where, span name,
                 const char *kinds, throng_section **target)
{
    throng_model *model = section->model;
    if (!scope_qualify(&where, &name))
        return model_out_of_memory(model);
    *target = stood_for(model_find_section(model, name));
    if (*target && kind_is_among((*target)->kind, kinds))
        return true;
    throng_error cause = {0};
    if (!*target)
        refuse_missing(model, where, name, kinds, &cause);
    else if ((*target)->kind == &throng_subnet_kind)
        throng_error_set(&cause, THRONG_BAD_MODEL,
                         "%s has no entry\n  add `entry = PART` to [template %s], or name %s.PART",
                         section_title_of(*target).text, (*target)->assembly->plan->name,
                         (*target)->name);
    else
        throng_error_set(
            &cause, THRONG_BAD_MODEL, "%s is of the wrong kind\n  in a %s, `%s` can name only %s",
            section_title_of(*target).text, section->kind->name, key, describe_kinds(kinds).text);
    return section_blame_parameter(section, key, where.parameter, &cause);
}

bool target_of_value(const throng_section *section, const setting *given, span name,
                     throng_section **target)
{
    return find(section, given->key->name, given->scope, name, given->key->words, target);
}

bool target_of_member(const throng_section *section, const setting *given, span name,
                      throng_section **target)
{
    return find(section, given->key->name, (scope){.instance = section->parent}, name,
                given->key->member_kinds, target);
}
