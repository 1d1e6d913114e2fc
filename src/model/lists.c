/* Values that list times or name sections. */
#include "model/lists.h"

#include "model/commas.h"
#include "model/expression.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Thirds written to six places add up to within this. */
static const double SHARE_TOLERANCE = 1.5e-6;

/* Up to the next comma outside brackets, which is taken too. */
static span take_item(span *list)
{
    size_t length = 0;
    for (size_t depth = 0; length < list->length; length++) {
        const char byte = list->start[length];
        if (byte == ',' && !depth)
            break;
        depth += byte == '(';
        depth -= byte == ')' && depth;
    }
    const span item = {list->start, length};
    *list = span_after(*list, length + (length < list->length));
    return item;
}

static size_t count_items(span text, comma_habits *commas)
{
    size_t count = 0;
    for (span rest = text; rest.length; count++) {
        const span item = take_item(&rest);
        if (rest.length)
            commas_note(commas, text, span_end(item));
    }
    return count;
}

static bool refuse_commas(const throng_section *section, const throng_key_def *key,
                          const comma_habits *commas)
{
    throng_error cause = {0};
    commas_refuse(commas, true, &cause);
    return section_blame(section, key->name, &cause);
}

/* `1; 2; 3` must not be read as 1 and a comment. */
static bool is_whole_list(const throng_section *section, const throng_key_def *key)
{
    const setting *given = section_setting(section, key);
    return !given || !given->cut_by_semicolon ||
           throng_section_error(section, key->name,
                                "the ; after \"%.*s\" would make the rest of the line a comment\n"
                                "  separate a list with commas, and put a space before a comment",
                                SHOWN(given->value));
}

bool list_read_times(const throng_section *section, const throng_key_def *key, span text,
                     throng_times *field)
{
    comma_habits commas = {0};
    const size_t count = count_items(text, &commas);
    if (!is_whole_list(section, key))
        return false;
    if (commas_are_mixed(&commas) || (count == 2 && commas.suspect.length))
        return refuse_commas(section, key, &commas);
    throng_time *times = ARENA_NEW(&section->model->memory, throng_time, count);
    if (!times)
        return model_out_of_memory(section->model);

    compilation job;
    compilation_start(&job, section->model, USE_CONSTANT, "time");
    span previous = text;
    for (size_t i = 0; i < count; i++) {
        const span item = span_trim(take_item(&text));
        number time = {0};
        if (!expression_constant(&job, item, &time) || !expression_ticks(&job, time, &times[i]))
            return section_blame(section, key->name, &job.cause);
        if (i && times[i] < times[i - 1])
            return throng_section_error(section, key->name,
                                        "\"%.*s\" is earlier than the \"%.*s\" before it\n"
                                        "  put the times in order; a bare one is in %s",
                                        SHOWN(item), SHOWN(previous),
                                        section->model->time_unit_name);
        previous = item;
    }
    *field = (throng_times){.items = times, .count = count};
    return true;
}

static bool may_be_named(const throng_section *target, const throng_key_def *key)
{
    return !key->words || span_position(span_of(target->kind->name), key->words) >= 0;
}

typedef struct {
    char text[160];
} kinds_phrase;

/* Such as "a queue or a sink". */
static kinds_phrase describe_kinds(const throng_key_def *key)
{
    kinds_phrase kinds = {""};
    span rest = span_of(key->words ? key->words : "section");
    for (span kind; span_take_word(&rest, &kind);) {
        const size_t used = strlen(kinds.text);
        const char *joint = span_trim(rest).length ? ", " : " or ";
        snprintf(kinds.text + used, sizeof kinds.text - used, "%s%s %.*s", used ? joint : "",
                 strchr("aeio", kind.start[0]) ? "an" : "a", SHOWN(kind));
    }
    return kinds;
}

bool list_read_target(const throng_section *section, const throng_key_def *key, span text,
                      throng_section **field)
{
    throng_model *model = section->model;
    *field = model_find_section(model, text);
    if (*field && !may_be_named(*field, key))
        return throng_section_error(section, key->name,
                                    "%s is of the wrong kind\n  in a %s, `%s` can name only %s",
                                    section_title_of(*field).text, section->kind->name, key->name,
                                    describe_kinds(key).text);
    if (*field)
        return true;
    guess nearest = {.word = text};
    for (size_t i = 0; i < model->section_count; i++)
        if (may_be_named(&model->sections[i], key))
            guess_offer(&nearest, span_of(model->sections[i].name));
    return throng_section_error(section, key->name,
                                "no section is called \"%.*s\"\n"
                                "  %sadd one with that name, or name %s",
                                SHOWN(text), guess_question(&nearest).text,
                                describe_kinds(key).text);
}

static bool read_share(const throng_section *section, const throng_key_def *key, span item,
                       bool alone, throng_share *share)
{
    const char *colon = memchr(item.start, ':', item.length);
    const span name = span_trim(colon ? span_between(item.start, colon) : item);
    if ((!colon && !alone) || span_name(name).length != name.length)
        return throng_section_error(section, key->name,
                                    "\"%.*s\" is not a name with its share\n"
                                    "  write one name, or a list such as `left: 0.3, right: 0.7`",
                                    SHOWN(span_trim(item)));
    if (!list_read_target(section, key, name, &share->target))
        return false;
    share->share = 1;
    if (!colon)
        return true;

    compilation job;
    number value = {0};
    if (!compilation_start(&job, section->model, USE_CONSTANT, NULL) ||
        !expression_constant(&job, span_between(colon + 1, span_end(item)), &value))
        return section_blame(section, key->name, &job.cause);
    share->share = value.value;
    return value.value >= 0 ||
           throng_section_error(section, key->name,
                                "the share of %.*s is negative\n  give one from 0 to 1",
                                SHOWN(name));
}

bool list_read_shares(const throng_section *section, const throng_key_def *key, span text,
                      throng_shares *field)
{
    comma_habits commas = {0};
    const size_t count = count_items(text, &commas);
    if (!is_whole_list(section, key))
        return false;
    if (commas.suspect.length)
        return refuse_commas(section, key, &commas);
    throng_share *shares = ARENA_NEW(&section->model->memory, throng_share, count);
    if (!shares)
        return model_out_of_memory(section->model);

    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (!read_share(section, key, take_item(&text), count == 1, &shares[i]))
            return false;
        if (shares[i].target->listed_in == shares)
            return throng_section_error(section, key->name,
                                        "%s is listed twice\n  give it one share",
                                        section_title_of(shares[i].target).text);
        shares[i].target->listed_in = shares;
        sum += shares[i].share;
    }
    if (fabs(sum - 1) > SHARE_TOLERANCE)
        return throng_section_error(section, key->name,
                                    "the shares add up to %.9g, not 1\n"
                                    "  make them add up to 1; a share may be written 30%% or 1/3",
                                    sum);
    for (size_t i = 0; i < count; i++)
        shares[i].share /= sum;
    *field = (throng_shares){.items = shares, .count = count};
    return true;
}
