/* Asks a key's vocabulary what a name means, and makes the term that reads it. */
#include "model/local_names.h"

#include "kernel/lane.h"
#include "model/expression.h"
#include "model/formula.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ARGUMENTS = 8 };

struct name_lookup {
    compilation *job;
    span arguments[MOST_ARGUMENTS];
    const char *words[MOST_ARGUMENTS];
};

bool throng_query_refuse(const throng_query *query, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compilation_set_cause(query->lookup->job, format, arguments);
    va_end(arguments);
    return false;
}

throng_section *throng_query_section(const throng_query *query, const char *name)
{
    const compilation *job = query->lookup->job;
    return scope_find_section(job->model, job->scope, span_of(name));
}

const char *throng_query_word(const throng_query *query, size_t argument)
{
    return argument < query->argument_count ? query->lookup->words[argument] : "";
}

bool throng_query_number(const throng_query *query, size_t argument, const char *unit_name,
                         double *value)
{
    compilation *job = query->lookup->job;
    compilation inner;
    number found = {0};
    bool read = compilation_start(&inner, job->model, USE_CONSTANT, unit_name);
    inner.scope = job->scope;
    read = read && expression_constant(&inner, query->lookup->arguments[argument], &found);
    if (!read)
        job->cause = inner.cause;
    *value = found.value;
    return read;
}

double node_local(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return at->meaning->read(at->meaning, self, self->site);
}

static const char *folded_copy(throng_model *model, span text)
{
    return span_fold(&model->memory, text, &text) ? span_copy(&model->memory, text) : NULL;
}

static bool make_reader(compilation *job, const throng_meaning *meaning, term *result)
{
    throng_meaning *kept = ARENA_NEW(&job->model->memory, throng_meaning, 1);
    *result = (term){0};
    if (!kept || !term_sprout(job, result, node_local))
        return compilation_out_of_memory(job);
    *kept = *meaning;
    result->tree->meaning = kept;
    result->tree->reads_clock = meaning->varies_with & THRONG_WITH_TIME;
    job->varies_with |= meaning->varies_with;
    return expression_give_unit(job, result, meaning->unit);
}

static bool is_unambiguous(compilation *job, const throng_vocabulary *known,
                           const throng_query *query)
{
    const throng_name_info *own = known->names;
    while (own && own->name && strcmp(own->name, query->name) != 0)
        own++;
    const throng_section *hidden = own && own->name ? throng_query_section(query, own->name) : NULL;
    return !hidden || throng_has_first_rules(job->model->sim) ||
           compilation_refuse(job,
                              "`%s` has a meaning of its own here, and is also [%s %s]\n"
                              "  give that section another name",
                              own->name, throng_section_kind_of(hidden)->name, own->name);
}

static local_outcome ask(compilation *job, span name, throng_query *query, term *result)
{
    query->section = job->formula->section;
    query->key = job->formula->given.key;
    query->name = folded_copy(job->model, name);
    if (!query->name) {
        compilation_out_of_memory(job);
        return LOCAL_REFUSED;
    }
    for (const throng_vocabulary *known = job->vocabulary; known; known = known->next) {
        throng_meaning meaning = {0};
        if (!known->explain(query, &meaning))
            return LOCAL_REFUSED;
        if (!meaning.read)
            continue;
        return is_unambiguous(job, known, query) && make_reader(job, &meaning, result)
                   ? LOCAL_COMPILED
                   : LOCAL_REFUSED;
    }
    return LOCAL_UNKNOWN;
}

local_outcome local_compile_name(compilation *job, span name, term *result)
{
    if (!job->vocabulary || !name.length)
        return LOCAL_UNKNOWN;
    return ask(job, name, &(throng_query){.lookup = &(struct name_lookup){.job = job}}, result);
}

/* Up to a comma or a closing bracket that is not within brackets of its own. */
static span first_argument(span text)
{
    size_t length = 0;
    for (size_t open = 0; length < text.length; length++) {
        const char sign = text.start[length];
        if (open == 0 && (sign == ',' || sign == ')'))
            break;
        open += sign == '(';
        open -= sign == ')';
    }
    return (span){text.start, length};
}

static bool take_arguments(span *rest, throng_query *query)
{
    struct name_lookup *lookup = query->lookup;
    for (bool more = span_at(*rest, 0) != ')'; more;) {
        if (query->argument_count == MOST_ARGUMENTS)
            return compilation_refuse(lookup->job, "there are too many arguments\n"
                                                   "  `throng help functions` lists what fits");
        const span argument = first_argument(*rest);
        const char *word = folded_copy(lookup->job->model, span_trim(argument));
        if (!word)
            return compilation_out_of_memory(lookup->job);
        lookup->arguments[query->argument_count] = span_trim(argument);
        lookup->words[query->argument_count++] = word;
        more = span_at(*rest, argument.length) == ',';
        *rest = span_after(*rest, argument.length + more);
    }
    return true;
}

local_outcome local_compile_call(compilation *job, span name, span *rest, term *result)
{
    throng_query query = {.is_call = true, .lookup = &(struct name_lookup){.job = job}};
    if (!job->vocabulary)
        return LOCAL_UNKNOWN;
    return take_arguments(rest, &query) ? ask(job, name, &query, result) : LOCAL_REFUSED;
}

void local_offer(const compilation *job, bool functions, guess *nearest)
{
    for (const throng_vocabulary *known = job->vocabulary; known; known = known->next)
        for (const throng_name_info *info = known->names; info && info->name; info++) {
            const span word = span_name(span_of(info->name));
            if (info->name[word.length] == (functions ? '(' : '\0'))
                guess_offer(nearest, word);
        }
}
