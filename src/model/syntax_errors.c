/* Explains where the grammar of expressions got stuck, by the mistakes that people make. */
#include "model/syntax_errors.h"

#include "base/compiler.h"
#include "model/commas.h"
#include "model/loaded.h"
#include "model/local_names.h"

static void offer_sections(const compilation *job, const char *kind, guess *nearest)
{
    for (const throng_section *section = throng_section_first(job->model->rolls[0].first, kind);
         section; section = section->next_of_kind)
        guess_offer(nearest, span_of(section->name));
}

static bool refuse_word(compilation *job, span word)
{
    const function_def *function = function_find(word);
    if (function)
        return compilation_refuse(job, "%s needs its arguments in brackets\n  write %s(%s)",
                                  function->name, function->name, function->parameters);
    const bool is_section = scope_find_section(job->model, job->scope, word);
    if (is_section && job->use == USE_CONSTANT)
        return compilation_refuse(job,
                                  "\"%.*s\" is a section, and only a constant fits here\n"
                                  "  give a fixed value",
                                  SHOWN(word));
    if (is_section)
        return compilation_refuse(job,
                                  "\"%.*s\" is a section, not a value\n"
                                  "  name one of its metrics, as in %.*s.METRIC",
                                  SHOWN(word), SHOWN(word));
    guess nearest = {.word = word};
    scope_offer_parameters(job->scope, &nearest);
    local_offer(job, false, &nearest);
    offer_sections(job, "series", &nearest);
    if (job->vocabulary) {
        offer_sections(job, "field", &nearest);
        offer_sections(job, "species", &nearest);
        offer_sections(job, "stage", &nearest);
    }
    guess_offer_words(&nearest, "now pi");
    function_offer_all(&nearest);
    unit_offer_all(&nearest);
    return compilation_refuse(job,
                              "\"%.*s\" is not a value that throng knows\n"
                              "  %sgive a number, such as 5 or 2.5 min, or an expression",
                              SHOWN(word), guess_question(&nearest).text);
}

COLD bool syntax_refuse_operand(compilation *job, span whole, span rest)
{
    if (span_name(rest).length)
        return refuse_word(job, span_name(rest));
    if (!span_trim(whole).length)
        return compilation_refuse(job, "a value is missing\n  give a number or an expression");
    if (!rest.length)
        return compilation_refuse(job, "\"%.*s\" ends too soon\n  finish it, all on one line",
                                  SHOWN(whole));
    return compilation_refuse(job,
                              "expected a value at \"%.*s\"\n"
                              "  give a number, a function or a metric there",
                              SHOWN(rest));
}

static const char *cure_for_leftover(span whole, span rest)
{
    switch (span_at(rest, 0)) {
    case ')':
        return "this ) has no ( before it";
    case '(':
        return "to multiply, write *";
    case ',':
        return "give one value here, not a list";
    case ':':
        return "write a time with units, as in 8 h 30 min";
    case '.':
        return "a number has one decimal point, and no separator of thousands";
    default:
        break;
    }
    const bool touches = rest.start > whole.start && ascii_is_digit(rest.start[-1]);
    if (span_digits(rest).length || (touches && span_digits(span_after(rest, 1)).length))
        return "put an operator or a comma between two values; write 10000 without a separator, "
               "1 h 30 min with both units, and a remainder as mod(a, b)";
    return "put an operator between two values, and start a comment with ; or #";
}

COLD bool syntax_refuse_leftover(compilation *job, span whole, span rest)
{
    if (!rest.length)
        return compilation_refuse(job,
                                  "\"%.*s\" has a ( that is not closed\n"
                                  "  add the ), and separate arguments with commas",
                                  SHOWN(whole));
    comma_habits commas = {0};
    if (rest.start[0] == ',')
        commas_note(&commas, whole, rest.start);
    if (commas.suspect.length)
        return commas_refuse(&commas, false, &job->cause);

    const span word = span_letters(rest);
    if (span_position(word, "am pm") >= 0)
        return compilation_refuse(job,
                                  "\"%.*s\" has a clock time, which does not fit here\n"
                                  "  write 8 h for 8 am, and 17 h 30 min for 5:30 pm",
                                  SHOWN(whole));
    if (!word.length || word.length != span_name(rest).length ||
        span_at(rest, word.length) == '.' || span_at(rest, word.length) == '(' ||
        span_position(word, "now pi") >= 0)
        return compilation_refuse(job, "cannot read \"%.*s\" from \"%.*s\" on\n  %s", SHOWN(whole),
                                  SHOWN(rest), cure_for_leftover(whole, rest));
    guess nearest = {.word = word};
    unit_offer_all(&nearest);
    if (nearest.best.length && !nearest.distance)
        return compilation_refuse(job,
                                  "the unit \"%.*s\" is out of place in \"%.*s\"\n"
                                  "  put one unit after a number or a bracket, as in (2 * pi) m/s",
                                  SHOWN(word), SHOWN(whole));
    return compilation_refuse(job,
                              "\"%.*s\" is not a unit\n"
                              "  %s`throng help units` lists them; a comment starts with ; or #",
                              SHOWN(word), guess_question(&nearest).text);
}

COLD bool syntax_refuse_function(compilation *job, span name)
{
    guess nearest = {.word = name};
    local_offer(job, true, &nearest);
    function_offer_all(&nearest);
    return compilation_refuse(job,
                              "there is no function \"%.*s\"\n"
                              "  %s`throng help functions` lists them",
                              SHOWN(name), guess_question(&nearest).text);
}
