/* Reads the arguments of empirical("FILE", COLUMN, WEIGHTS), and then the file. */
#include "model/empirical_file.h"

#include "model/call.h"
#include "model/column.h"
#include "model/empirical.h"
#include "model/loaded.h"

#include <string.h>

static const char WEIGHT_WORDS[] =
    "weight weights frequency frequencies freq probability probabilities prob";

typedef struct {
    span file;
    column_choice columns[2]; /* values, then weights */
    size_t column_count;
} request;

typedef struct {
    column source;
    sample *into;
} filling;

bool empirical_names_file(const function_def *function, span arguments)
{
    span quoted;
    if (!is_empirical(function->draw))
        return false;
    const char *close = memchr(arguments.start, ')', arguments.length);
    const size_t length = close ? (size_t)(close - arguments.start) : arguments.length;
    return quoted_take(&arguments, &quoted) || span_at(arguments, 0) == '"' ||
           memmem(arguments.start, length, ".csv", strlen(".csv"));
}

static span take_argument(span *text)
{
    const char *start = text->start;
    span quoted;
    quoted_take(text, &quoted);
    while (text->length && text->start[0] != ',' && text->start[0] != ')')
        *text = span_after(*text, 1);
    return span_trim(span_between(start, text->start));
}

static bool take_request(compilation *job, const function_def *function, span *text, request *asked)
{
    span name = take_argument(text);
    if (!quoted_take(&name, &asked->file) || name.length || !asked->file.length)
        return compilation_refuse(job,
                                  "the name of a data file goes in quotes\n"
                                  "  write %s(\"service.csv\"), with no ; or # in the name",
                                  function->name);
    for (; span_at(*text, 0) == ','; asked->column_count++) {
        if (asked->column_count == COUNT_OF(asked->columns))
            return compilation_refuse(job,
                                      "%s takes at most two columns\n"
                                      "  write %s(\"file.csv\", \"Values\", \"Weights\")",
                                      function->name, function->name);
        *text = span_skip_spaces(span_after(*text, 1));
        if (!column_choose(job, take_argument(text), &asked->columns[asked->column_count]))
            return false;
    }
    return true;
}

static bool add_value(void *context, const column_entry *entry)
{
    const filling *fill = context;
    fill->into->items[entry->index].value = entry->value.value;
    return true;
}

static bool add_weight(void *context, const column_entry *entry)
{
    const filling *fill = context;
    fill->into->items[entry->index].weight = entry->value.value;
    return (entry->value.value >= 0 && dimension_is_pure(fill->source.dimension)) ||
           SHEET_REFUSE(&fill->source.sheet, entry->line,
                        "\"%.*s\" is not a weight\n  give a count or a share, of 0 or more",
                        SHOWN(entry->text));
}

static bool read_weights(compilation *job, const request *asked, const column_layout *values,
                         sample *into)
{
    filling fill = {.into = into};
    if (!column_open(&fill.source, job, asked->file, asked->columns[1]))
        return false;
    const column_layout *weights = &fill.source.layout;
    if (heading_has_word(weights->heading, "cumulative cumulated cum cdf"))
        return SHEET_REFUSE(&fill.source.sheet, weights->heading_line,
                            "the weights seem to be running totals\n"
                            "  give each value its own weight, under another heading");
    if (weights->first_line != values->first_line || weights->last_line != values->last_line)
        return SHEET_REFUSE(&fill.source.sheet, values->first_line,
                            "values are on lines %u to %u, but weights on lines %u to %u\n"
                            "  give each value a weight, and write Total beside any total",
                            values->first_line, values->last_line, weights->first_line,
                            weights->last_line);
    into->weighted = fill.source.unitless = true;
    return column_read(&fill.source, add_weight, &fill);
}

static sample *read_sample(compilation *job, const function_def *function, const request *asked)
{
    filling fill = {0};
    const column_layout *values = &fill.source.layout;
    if (!column_open(&fill.source, job, asked->file, asked->columns[0]))
        return NULL;
    if (!asked->column_count &&
        (heading_has_word(values->next_heading, WEIGHT_WORDS) ||
         span_position(values->next_heading, "count counts share %") >= 0)) {
        SHEET_REFUSE(&fill.source.sheet, values->heading_line,
                     "the column \"%.*s\" may hold weights\n"
                     "  write %s(\"%.*s\", %zu, %zu) to use them, or leave out the last number",
                     SHOWN(values->next_heading), function->name, SHOWN(asked->file),
                     values->column + 1, values->column + 2);
        return NULL;
    }
    fill.into = sample_make(job, values->count);
    if (!fill.into || !column_read(&fill.source, add_value, &fill) ||
        (asked->column_count == 2 && !read_weights(job, asked, values, fill.into)))
        return NULL;
    if (!sample_prepare(job, function, fill.into)) {
        SHEET_REFUSE(&fill.source.sheet, values->first_line, "%s", job->cause.message);
        return NULL;
    }
    fill.into->shape = (term){.dimension = fill.source.dimension,
                              .source = fill.source.bare ? FROM_BARE_NUMBER : FROM_UNIT};
    return fill.into;
}

static bool was_read_alike(const sample *read, const compilation *job, const function_def *function,
                           span arguments)
{
    return read->draw == function->draw && span_same(read->arguments, arguments) &&
           read->place.size.value == job->place.size.value &&
           dimension_same(read->place.dimension, job->place.dimension);
}

bool empirical_from_file(compilation *job, const function_def *function, span *arguments,
                         term *result)
{
    const char *start = arguments->start;
    request asked = {0};
    if (!call_is_allowed(job, function) || !take_request(job, function, arguments, &asked))
        return false;
    data_file *file = data_file_open(job, asked.file);
    if (!file)
        return false;
    const span written = span_between(start, arguments->start);
    sample *read = file->samples;
    while (read && !was_read_alike(read, job, function, written))
        read = read->next;
    if (!read) {
        if (!(read = read_sample(job, function, &asked)))
            return false;
        read->draw = function->draw;
        read->arguments = (span){span_copy(&job->model->memory, written), written.length};
        read->place = job->place;
        read->next = file->samples;
        if (!read->arguments.start)
            return compilation_out_of_memory(job);
        file->samples = read;
    }
    *result = read->shape;
    return sample_sprout(job, function, read, result);
}
