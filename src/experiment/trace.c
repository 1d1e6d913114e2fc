/* Each lane is a thread of the trace, and each span a complete event, in microseconds. */
#include "experiment/trace.h"

#include "experiment/json.h"
#include "throng/units.h"

#include <errno.h>
#include <inttypes.h>

#define OPENING "{\"otherData\": {\"writer\": \"throng\"}"

static bool refuse(trace_file *trace, int reason)
{
    return draft_refuse(&trace->failure, "the trace", trace->path, reason);
}

static bool print_span(const trace_file *trace, size_t lane, const throng_span *span)
{
    static const char *const categories[] = {
        [THRONG_SPAN_STEP] = "step", [THRONG_SPAN_WAIT] = "wait", [THRONG_SPAN_HOLD] = "hold"};
    const char *category = categories[span->type];
    const int64_t length = span->end - span->begin;
    const double time = throng_units(trace->sim, span->time);
    char name[256];
    snprintf(name, sizeof name, "%s %s", category, span->name);

    FILE *file = trace->out.file;
    fprintf(file,
            ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%zu,\"ts\":%" PRId64 ".%03d,\"dur\":%" PRId64
            ".%03d,\"cat\":\"%s\",\"name\":",
            lane + 2, span->begin / 1000, (int)(span->begin % 1000), length / 1000,
            (int)(length % 1000), category);
    if (!json_print_text(file, name))
        return false;
    if (span->type == THRONG_SPAN_STEP)
        fprintf(file, ",\"args\":{\"agent\":\"%016" PRIx64 "\",\"time\":%.12g}", span->key, time);
    else if (span->key)
        fprintf(file, ",\"args\":{\"in\":\"%016" PRIx64 "\"}", span->key);
    fputc('}', file);
    return !ferror(file);
}

static void write_spans(void *context, size_t lane, const throng_span *spans, size_t count)
{
    trace_file *trace = context;
    for (const throng_span *span = spans; span < spans + count && !trace->failure.status; span++) {
        trace_quota *quota = span->type == THRONG_SPAN_HOLD ? &trace->holds : &trace->others;
        if (quota->room == 0) {
            if (span->time < quota->left_out_from)
                quota->left_out_from = span->time;
            continue;
        }
        quota->room--;
        if (!print_span(trace, lane, span)) {
            refuse(trace, ferror(trace->out.file) ? errno : ENOMEM);
            throng_fail(trace->sim, trace->failure.status, "%s", trace->failure.message);
        }
    }
}

/* Thread 1 would be taken for the process's main thread. */
static bool print_opening(const trace_file *trace, const char *title)
{
    FILE *file = trace->out.file;
    fputs(OPENING ", \"traceEvents\": [\n"
                  "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":",
          file);
    if (!json_print_text(file, title))
        return false;
    fputs("}}", file);
    for (int lane = 0; lane < throng_sim_settings(trace->sim)->workers; lane++)
        fprintf(file,
                ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\","
                "\"args\":{\"name\":\"lane %d\"}}",
                lane + 2, lane);
    return fflush(file) == 0;
}

bool trace_open(trace_file *trace, const char *path, throng_sim *sim, const char *title,
                throng_error *error)
{
    if (!draft_may_replace(path, OPENING, "--trace", "trace", error))
        return false;
    *trace = (trace_file){.path = path,
                          .sim = sim,
                          .holds = {TRACE_MOST_HOLDS, THRONG_NEVER},
                          .others = {TRACE_MOST_OTHERS, THRONG_NEVER}};
    int reason = draft_replace(&trace->out, path);
    if (!reason && !(print_opening(trace, title) &&
                     throng_trace(sim, (throng_span_writer){write_spans, trace})))
        reason = draft_conclude(&trace->out, false);
    return !reason || draft_refuse(error, "the trace", path, reason);
}

bool trace_conclude(trace_file *trace, throng_error *error)
{
    throng_trace_flush(trace->sim);
    if (!trace->failure.status) {
        fputs("\n]}\n", trace->out.file);
        const int reason = draft_publish(&trace->out);
        if (!reason)
            return true;
        refuse(trace, reason);
    }
    trace_close(trace);
    *error = trace->failure;
    return false;
}

void trace_close(trace_file *trace)
{
    draft_discard(&trace->out);
}
