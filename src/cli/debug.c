/* `throng debug`: finds what is to be debugged, and holds a session on the standard streams. */
#include "cli/commands.h"
#include "cli/debug_input.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "debug/answers.h"
#include "experiment/json.h"
#include "screen/debug_link.h"

#include <sys/mman.h>
#include <unistd.h>

/* ---- A session ---- */

typedef struct {
    debug_input input;
    debug_link *window; /* or NULL */
} debug_job;

static void prompt(const debug_input *input)
{
    if (input->interactive)
        fputs("(throng) ", stderr);
}

static void answer(void *context, const navigator *nav, const char *line, const char *text,
                   const throng_error *error, bool more)
{
    const debug_job *job = context;
    fputs(text, stdout);
    if (fflush(stdout) != 0)
        debugger_halt(job->input.session, true);
    if (error)
        output_message("", error->message);
    if (!more)
        prompt(&job->input);
    if (job->window)
        debug_link_answer(job->window, nav, line, text, error);
}

static void begin(void *context)
{
    const debug_job *job = context;
    if (job->window)
        debug_link_begin(job->window);
}

static void furnish(void *context, throng_model *fresh, throng_model *present)
{
    const debug_job *job = context;
    if (job->window)
        debug_link_furnish(job->window, fresh, present);
}

static void adopt(void *context, throng_model *fresh)
{
    const debug_job *job = context;
    if (job->window)
        debug_link_adopt(job->window, fresh);
}

static void serve(debug_job *job, const run_plan *plan, throng_error *error)
{
    debugger *session = job->input.session;
    if (!job->window) {
        debugger_serve(session);
        return;
    }
    const screen_options window = {.title = plan->title, .debugged = job->window};
    throng_error trouble = {0};
    debug_link_attach(job->window, session);
    screen_run(debugger_navigator(session)->exec->model, &window, &trouble);
    if (trouble.status && plan->given->view == VIEW_WINDOW) {
        *error = trouble;
    } else if (trouble.status) {
        output_error(&trouble);
        fputs("throng: debugging without a window\n", stderr);
        debugger_serve(session);
    }
    debugger_halt(session, true);
}

/* The results are those of the point where the session ended. */
static int conclude(const options *given, execution *exec)
{
    execution_finish(exec);
    int status = output_finish(!given->json || json_print_results(stdout, exec->sim, exec->result));
    if (exec->result->stop == THRONG_STOP_FAILED)
        return output_error(&exec->result->error);
    for (size_t i = 0; i < given->requirements.count; i++) {
        throng_error error = {0};
        const throng_condition *required =
            throng_model_condition(exec->model, "--require", given->requirements.items[i], &error);
        if (!required || !throng_condition_holds(required, &error))
            status = output_error(&error);
    }
    return status;
}

/* A script gets one only if it asks. */
static bool wants_window(const options *given)
{
    return options_want_window(given) && (given->view == VIEW_WINDOW || isatty(STDIN_FILENO));
}

static int hold_session(const run_plan *plan)
{
    const debug_subject subject = {
        plan->model, plan->replayed ? plan->replayed->request.load : plan_request(plan).load,
        plan->replayed, plan->given->restore ? &plan->saved : NULL};
    debug_job job = {{.interactive = isatty(STDIN_FILENO)},
                     wants_window(plan->given) ? debug_link_create() : NULL};
    debug_input *input = &job.input;
    throng_error error = {0};
    /* A script that is piped in sets the window up, which then stays. */
    input->quits_at_end = input->interactive || plan->given->view != VIEW_WINDOW;
    debug_input_block_signals();
    input->session =
        debugger_open(&subject, (debug_client){answer, furnish, adopt, &job, begin}, &error);
    if (input->session && input->interactive) {
        printf("%s, ", plan->title);
        answer_place(stdout, debugger_navigator(input->session));
        puts("`help` lists the commands.");
        fflush(stdout);
        prompt(input);
    }
    if (input->session) {
        if (debug_input_start(input, &error))
            serve(&job, plan, &error);
        debug_input_stop(input, &error);
    }
    const int status = error.status
                           ? output_error(&error)
                           : conclude(plan->given, debugger_navigator(input->session)->exec);
    debugger_close(input->session);
    debug_link_destroy(job.window);
    return atomic_load(&input->killed) ? EXIT_INTERRUPTED : status;
}

/* ---- What is debugged ---- */

static int debug_model(const options *given, const playback *replayed)
{
    run_plan plan;
    throng_error error = {0};
    const bool made = replayed ? plan_make_replay(&plan, given, replayed, &error)
                               : plan_make(&plan, given, &error);
    if (made)
        plan_print_warnings(&plan, USUAL_WARNINGS);
    const int status = made ? hold_session(&plan) : output_error(&error);
    plan_free(&plan);
    return status;
}

static int debug_recording(const options *given, const char *path)
{
    playback replayed;
    throng_error error = {0};
    const int status = playback_open(&replayed, path, &error) ? debug_model(given, &replayed)
                                                              : output_error(&error);
    playback_close(&replayed);
    return status;
}

static bool record_race(const options *given, const char *path, throng_error *error)
{
    run_plan plan;
    recording out = {0};
    if (plan_make(&plan, given, error) &&
        recording_open(&out, path, plan.model, &(run_request){plan_request(&plan).load, NULL, 0},
                       error)) {
        fprintf(stderr, "Recording a run on %s, to be stepped through. Ctrl-C ends it early.\n",
                throng_engine_name(given->engine));
        progress_line progress;
        signals_aim(plan.sim);
        progress_start(&progress, plan.sim);
        const throng_result *result = throng_run(plan.sim);
        progress_stop(&progress);
        signals_aim(NULL);
        recording_conclude(&out, result, error);
    }
    plan_free(&plan);
    return !error->status;
}

/* Real threads never race the same way twice, so there is no going back but in a recording. */
static int debug_race(const options *given)
{
    const int file = memfd_create("recording", MFD_CLOEXEC);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    throng_error error = {0};
    const int status =
        record_race(given, path, &error) ? debug_recording(given, path) : output_error(&error);
    close(file);
    return status;
}

int command_debug(const options *given)
{
    throng_error error = {0};
    if (given->view == VIEW_TERMINAL) {
        REFUSE(&error, "the debugger's commands take up the terminal\n  use --view window or none");
    } else if (given->operand && bundle_is(&recording_kind, given->operand)) {
        if (!given->overrides.count && !given->engine_named && !given->restore)
            return debug_recording(given, given->operand);
        REFUSE(&error, "a recording is repeated exactly, so options cannot change its run\n"
                       "  leave them out; `set` makes a branch from any point of it");
    } else if (given->engine == THRONG_FIBERS) {
        return debug_model(given, NULL);
    } else if (given->restore) {
        REFUSE(&error, "a restored run is debugged on fibers\n  leave out --engine");
    } else {
        return debug_race(given);
    }
    return output_error(&error);
}
