/* Finds the sections that keys name, checks their kinds, and suggests near misses. */
#include "model/targets.h"

#include "model/spelling.h"

#include <stdio.h>
#include <string.h>

static bool is_among(const throng_section *target, const char *kinds)
{
    return !kinds || span_position(span_of(target->kind->name), kinds) >= 0;
}

kinds_phrase describe_kinds(const char *kinds)
{
    kinds_phrase phrase = {""};
    span rest = span_of(kinds ? kinds : "section");
    for (span kind; span_take_word(&rest, &kind);) {
        const size_t used = strlen(phrase.text);
        const char *joint = span_trim(rest).length ? ", " : " or ";
        snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s %.*s", used ? joint : "",
                 strchr("aeio", kind.start[0]) || span_is(kind, "unpack") ? "an" : "a",
                 SHOWN(kind));
    }
    return phrase;
}

static bool find(const throng_section *section, const setting *given, span name, const char *kinds,
                 throng_section **target)
{
    throng_model *model = section->model;
    const char *key = given->key->name;
    *target = model_find_section(model, name);
    if (*target && !is_among(*target, kinds))
        return throng_section_error(
            section, key, "%s is of the wrong kind\n  in a %s, `%s` can name only %s",
            section_title_of(*target).text, section->kind->name, key, describe_kinds(kinds).text);
    if (*target)
        return true;
    guess nearest = {.word = name};
    for (size_t i = 0; i < model->section_count; i++)
        if (is_among(&model->sections[i], kinds))
            guess_offer(&nearest, span_of(model->sections[i].name));
    return throng_section_error(section, key,
                                "no section is called \"%.*s\"\n"
                                "  %sadd one with that name, or name %s",
                                SHOWN(name), guess_question(&nearest).text,
                                describe_kinds(kinds).text);
}

bool target_of_value(const throng_section *section, const setting *given, span name,
                     throng_section **target)
{
    return find(section, given, name, given->key->words, target);
}

bool target_of_member(const throng_section *section, const setting *given, span name,
                      throng_section **target)
{
    return find(section, given, name, given->key->member_kinds, target);
}
