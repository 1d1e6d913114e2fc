/* Reads a line as a verb and the rest, and obeys it. */
#include "debug/commands.h"

#include "debug/answers.h"
#include "debug/edits.h"
#include "debug/listing.h"
#include "debug/refusal.h"
#include "model/expression.h"

#include <stdlib.h>
#include <string.h>

enum { USUALLY_LISTED = 20, MOST_TIMES = 1000000000 };

typedef struct verb verb;

typedef struct {
    const verb *said;
    navigator *nav;
    char *rest; /* without spaces around it */
    FILE *out;
    throng_error *error;
} order;

struct verb {
    const char *words; /* its name, and the others that it goes by */
    const char *takes; /* in brackets if that may be left out */
    bool (*obey)(const order *given);
    bool (*move)(navigator *nav, throng_error *error);
    const char *help;
};

static throng_sim *sim_of(const order *given)
{
    return given->nav->exec->sim;
}

/* Takes a whole number off the end of the rest, if there is one. */
static bool take_count(const order *given, size_t *count)
{
    char *last = strrchr(given->rest, ' ');
    char *digits = last ? last + 1 : given->rest;
    if (!*digits || digits[strspn(digits, "0123456789")])
        return true;
    *count = strtoul(digits, NULL, 10);
    *(last ? last : digits) = '\0';
    return (*count > 0 && *count <= MOST_TIMES) ||
           REFUSE(given->error, "the number is out of range\n  give one from 1 to %d", MOST_TIMES);
}

static bool takes_no_more(const order *given)
{
    const span name = span_name(span_of(given->said->words));
    return !*given->rest ||
           REFUSE(given->error, "%.*s cannot take \"%.200s\"\n  write `%.*s%s%s`", SHOWN(name),
                  given->rest, SHOWN(name), *given->said->takes ? " " : "", given->said->takes);
}

/* ---- Moving ---- */

static void tell_undone(const order *given, size_t edits)
{
    const size_t left = given->nav->edits.count;
    if (left < edits)
        fprintf(given->out, "%zu change%s undone\n", edits - left,
                edits - left == 1 ? " is" : "s are");
    answer_stop(given->out, given->nav);
}

static bool repeat(const order *given, bool (*move)(navigator *, throng_error *))
{
    navigator *nav = given->nav;
    const size_t edits = nav->edits.count;
    size_t times = 1;
    if ((*given->said->takes && !take_count(given, &times)) || !takes_no_more(given) ||
        !move(nav, given->error))
        return false;
    while (--times > 0 && nav->outcome == EXECUTION_ARRIVED &&
           !nav->client.halts(nav->client.context, false) && move(nav, &(throng_error){0}))
        continue;
    tell_undone(given, edits);
    return true;
}

static bool obey_move(const order *given)
{
    return repeat(given, given->said->move);
}

/* The same order without its first word, if that is one of these. */
static bool qualified(const order *given, const char *words, order *shorter)
{
    const span word = span_letters(span_of(given->rest));
    *shorter = *given;
    shorter->rest += word.length + strspn(given->rest + word.length, " ");
    return span_position(word, words) >= 0;
}

static bool obey_back(const order *given)
{
    order shorter;
    if (qualified(given, "step steps", &shorter))
        return repeat(&shorter, navigator_back_step);
    if (qualified(given, "continue", &shorter))
        return repeat(&shorter, navigator_reverse);
    return repeat(qualified(given, "next", &shorter) ? &shorter : given, given->said->move);
}

static bool obey_continue(const order *given)
{
    order shorter;
    return qualified(given, "back backwards reverse", &shorter)
               ? repeat(&shorter, navigator_reverse)
               : obey_move(given);
}

/* The time may be worked out from the present, as in `now + 5`. */
static bool obey_goto(const order *given)
{
    navigator *nav = given->nav;
    const size_t edits = nav->edits.count;
    throng_time time = 0;
    throng_error problem = {0};
    if (!throng_model_time(nav->exec->model, "goto", given->rest, &time, &problem)) {
        const throng_condition *value =
            model_quantity(nav->exec->model, "goto", given->rest, &(throng_error){0});
        const double ticks =
            value && (value->mentions || value->root->reads_clock)
                ? condition_value(value) * (double)sim_of(given)->def.ticks_per_unit
                : -1;
        if (!(ticks >= 0 && ticks < 0x1p63))
            return REFUSE(given->error, "%s", problem.message);
        time = (throng_time)(ticks + 0.5);
    }
    if (!navigator_goto(nav, time, given->error))
        return false;
    tell_undone(given, edits);
    return true;
}

static bool obey_pace(const order *given)
{
    compilation job;
    number seconds = {0};
    const bool fastest = span_position(span_of(given->rest), "full max fast off") >= 0;
    if (!*given->rest)
        seconds.value = sim_of(given)->def.pace;
    else if (!fastest &&
             (!compilation_start(&job, given->nav->exec->model, USE_CONSTANT, "s") ||
              !expression_constant(&job, span_of(given->rest), &seconds) || seconds.value < 0))
        return REFUSE(given->error,
                      "\"%.200s\" is no pace\n  give the wall time of a time unit, as in `pace 50 "
                      "ms`, or `pace full`",
                      given->rest);
    throng_set_pace(sim_of(given), seconds.value);
    if (seconds.value > 0)
        fprintf(given->out, "`continue` takes %.9g s for each %s\n", seconds.value,
                sim_of(given)->def.time_unit);
    else
        fputs("`continue` runs as fast as it can\n", given->out);
    return true;
}

static bool obey_nothing(const order *given)
{
    return takes_no_more(given);
}

/* ---- Breakpoints ---- */

static bool add_breakpoint(const order *given, breakpoint_kind kind)
{
    navigator *nav = given->nav;
    const breakpoint *post =
        breakpoints_add(&nav->breaks, kind, given->rest, nav->exec->model, given->error);
    if (post)
        fprintf(given->out, "%s %d is set\n", breakpoint_kind_names[kind], post->number);
    if (post && kind != BREAKPOINT_WHEN_TRUE)
        answer_value(given->out, post->text, post->value);
    return post;
}

static bool obey_break(const order *given)
{
    return add_breakpoint(given, BREAKPOINT_WHEN_TRUE);
}

static bool obey_watch(const order *given)
{
    return add_breakpoint(given, BREAKPOINT_ON_CHANGE);
}

static bool obey_display(const order *given)
{
    return add_breakpoint(given, BREAKPOINT_DISPLAY);
}

static bool obey_breaks(const order *given)
{
    if (takes_no_more(given))
        answer_breakpoints(given->out, &given->nav->breaks);
    return !given->error->status;
}

static bool obey_delete(const order *given)
{
    size_t number = 0;
    return take_count(given, &number) && takes_no_more(given) &&
           (breakpoints_remove(&given->nav->breaks, (int)number) ||
            REFUSE(given->error, "there is no number %zu\n  `breaks` lists them", number));
}

/* ---- Looking and changing ---- */

static bool obey_print(const order *given)
{
    throng_model *model = given->nav->exec->model;
    throng_error problem = {0};
    const throng_condition *value = model_quantity(model, "print", given->rest, &problem);
    if (value)
        answer_value(given->out, given->rest, condition_reading(value));
    return value || answer_key(given->out, model, given->rest) ||
           REFUSE(given->error, "%s", problem.message);
}

static char *trimmed(char *text)
{
    const span kept = span_trim(span_of(text));
    text += kept.start - text;
    text[kept.length] = '\0';
    return text;
}

static bool obey_set(const order *given)
{
    char *sign = strchr(given->rest, '=');
    if (!sign || sign == given->rest || !sign[1])
        return REFUSE(given->error, "set needs NAME.KEY = VALUE\n  as in `set desk.servers = 2`");
    *sign = '\0';
    const bool within = given->nav->exec->meter.within;
    if (!navigator_set(given->nav, trimmed(given->rest), trimmed(sign + 1), given->error))
        return false;
    fprintf(given->out, "%s is changed%s\n", given->rest,
            within ? ", now that the instant has ended" : "");
    answer_stop(given->out, given->nav);
    return true;
}

static bool obey_where(const order *given)
{
    if (!takes_no_more(given))
        return false;
    answer_place(given->out, given->nav);
    for (size_t i = 0; i < given->nav->edits.count; i++)
        fprintf(given->out, "  with %s\n", given->nav->edits.items[i].text);
    return true;
}

static bool obey_metrics(const order *given)
{
    return answer_metrics(given->out, sim_of(given), given->rest, given->error);
}

static bool obey_events(const order *given)
{
    size_t most = USUALLY_LISTED;
    if (!take_count(given, &most) || !takes_no_more(given))
        return false;
    if (given->nav->exec->meter.within)
        fputs("after the rest of this phase:\n", given->out);
    return listing_print_events(given->out, sim_of(given), most, given->error);
}

static bool obey_waits(const order *given)
{
    size_t most = USUALLY_LISTED;
    return take_count(given, &most) && takes_no_more(given) &&
           listing_print_waits(given->out, sim_of(given), most, given->error);
}

static bool obey_agents(const order *given)
{
    size_t most = USUALLY_LISTED;
    if (given->rest[0] != '#')
        return take_count(given, &most) &&
               listing_print_agents(given->out, sim_of(given), given->rest, most, given->error);
    const throng_handle agent = listing_find(sim_of(given), span_of(given->rest), given->error);
    if (agent)
        listing_print_agent(given->out, sim_of(given), agent);
    return agent;
}

/* ---- The table ---- */

static bool obey_help(const order *given);

static const verb verbs[] = {
    {"next n", "[N]", obey_move, navigator_next, "a big step: one instant"},
    {"step s", "[N]", obey_move, navigator_step, "a small step: one agent's, or one block's"},
    {"back", "[step] [N]", obey_back, navigator_back, "undo a next or a set; or undo a step"},
    {"goto", "TIME", obey_goto, NULL, "go to just before that time's events, either way"},
    {"continue c run resume", "", obey_continue, navigator_continue,
     "run until a breakpoint, a watch or the end"},
    {"reverse rc", "", obey_back, navigator_reverse, "the same backwards, or to the start"},
    {"pause", "", obey_nothing, NULL, "stop a continue, as Ctrl-C does"},
    {"pace", "[TIME|full]", obey_pace, NULL, "the wall time of a time unit, for continue"},
    {"reset", "", obey_move, navigator_reset, "go to the start, and undo every set"},
    {"break b", "CONDITION", obey_break, NULL, "stop when it becomes true, as an instant ends"},
    {"watch", "EXPRESSION", obey_watch, NULL, "stop when its value changes"},
    {"display", "EXPRESSION", obey_display, NULL, "show its value at each stop"},
    {"breaks breakpoints", "", obey_breaks, NULL, "list all three"},
    {"delete", "[N]", obey_delete, NULL, "remove one of them, or all"},
    {"print p", "EXPRESSION", obey_print, NULL, "show a value, or a key as it is written"},
    {"set", "NAME.KEY = VALUE", obey_set, NULL, "change a key or a state from now on"},
    {"where", "", obey_where, NULL, "the time, and the changes so far"},
    {"metrics", "[PREFIX]", obey_metrics, NULL, "every metric, or those that begin so"},
    {"events", "[N]", obey_events, NULL, "the timers that are set, the earliest first"},
    {"agents agent", "[KIND] [N]", obey_agents, NULL, "the agents; with #TAG, all about one"},
    {"waits", "[N]", obey_waits, NULL, "who waits on what"},
    {"help h", "", obey_help, NULL, "this list"},
    {"quit q exit", "", obey_nothing, NULL, "end the session"},
};

static bool obey_help(const order *given)
{
    for (const verb *each = verbs; each < verbs + COUNT_OF(verbs); each++) {
        char form[64];
        snprintf(form, sizeof form, "%.*s %s", SHOWN(span_name(span_of(each->words))), each->takes);
        fprintf(given->out, "  %-22s%s\n", form, each->help);
    }
    return true;
}

/* A # that is followed by more may be a tag, and a ; that touches a value may be meant to part a
 * list. */
static span without_comment(const char *line)
{
    const char *at = line;
    for (; *at; at++)
        if (at > line && (unsigned char)at[-1] <= ' ' &&
            (*at == ';' || (*at == '#' && (unsigned char)at[1] <= ' ')))
            break;
    return span_trim(span_between(line, at));
}

/* A file of commands may begin with a byte-order mark. */
static span first_word(const char *line)
{
    return span_letters(span_skip_spaces(span_of(line)));
}

static const verb *verb_of(span word)
{
    for (const verb *each = verbs; each < verbs + COUNT_OF(verbs); each++)
        if (span_position(word, each->words) >= 0)
            return each;
    return NULL;
}

verb_class command_class_of(const char *line)
{
    const span word = without_comment(line);
    const verb *said = verb_of(word);
    if (!said || said->obey != obey_nothing)
        return VERB_OTHER;
    return span_is(word, "pause") ? VERB_PAUSE : VERB_QUIT;
}

static bool refuse_verb(span typed, throng_error *error)
{
    guess nearest = {.word = span_letters(typed)};
    for (const verb *each = verbs; each < verbs + COUNT_OF(verbs); each++)
        guess_offer(&nearest, span_name(span_of(each->words)));
    return REFUSE(error, "there is no command \"%.*s\"\n  %s`help` lists them",
                  SHOWN(nearest.word.length ? nearest.word : typed), guess_question(&nearest).text);
}

bool command_carry_out(navigator *nav, const char *line, FILE *out, throng_error *error)
{
    char text[LONGEST_COMMAND + 1];
    if (strlen(line) > LONGEST_COMMAND || !span_is_utf8(span_of(line)))
        return REFUSE(error, "a command is UTF-8 text of at most %d bytes\n  type it anew",
                      LONGEST_COMMAND);
    const span meant = without_comment(line);
    snprintf(text, sizeof text, "%.*s", (int)meant.length, meant.start);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    char *start = trimmed(text);
    if (!*start || *start == '#' || *start == ';')
        return true;
    const span word = first_word(start);
    const verb *said = verb_of(word);
    if (!said)
        return refuse_verb(span_of(start), error);
    char *rest = start + word.length;
    const order given = {said, nav, trimmed(rest + (*rest == '-' && said->obey == obey_back)), out,
                         error};
    if (!*given.rest && *said->takes && *said->takes != '[')
        return REFUSE(error, "%.*s needs more\n  write `%.*s %s`", SHOWN(word),
                      SHOWN(span_name(span_of(said->words))), said->takes);
    return said->obey(&given);
}
