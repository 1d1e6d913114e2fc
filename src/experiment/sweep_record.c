/* Commands are made from the request, so they have nothing that cannot change a result. */
#include "experiment/sweep_record.h"

#include "experiment/folder.h"
#include "experiment/kind_registry.h"
#include "experiment/resolved_model.h"
#include "experiment/shell_words.h"
#include "experiment/sweep_report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void put_option(FILE *file, const char *option, const char *value)
{
    if (!value)
        return;
    fprintf(file, " --%s", option);
    shell_words_put(file, value);
}

static void put_each(FILE *file, const char *option, const char *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_option(file, option, values[i]);
}

#define PUT_EACH(file, option, values) put_each((file), (option), (values).items, (values).count)

static void put_opening(FILE *file, const char *command, const sweep_request *request)
{
    const throng_load_options *load = &request->load;
    fprintf(file, "%s %s", registry_program(), command);
    if (request->path)
        shell_words_put(file, request->path);
    put_option(file, "restore", request->restore);
    put_option(file, "engine", throng_engine_name(load->engine));
    put_each(file, "set", load->overrides, load->override_count);
    PUT_EACH(file, "require", request->requirements);
}

char *sweep_command_of_run(const sweep_design *design, sweep_run run)
{
    memory_file command, overrides;
    if (memory_file_open(&overrides))
        points_put_overrides(&design->points, run.point, overrides.file);
    char *own = memory_file_take(&overrides);
    if (!own)
        return NULL;
    if (memory_file_open(&command)) {
        put_opening(command.file, "run", &design->request);
        for (size_t at = 0; at < overrides.size; at += strlen(own + at) + 1)
            put_option(command.file, "set", own + at);
        fprintf(command.file, " --seed %" PRIu64, sweep_seed_of(design, run));
    }
    free(own);
    return memory_file_take(&command);
}

static char *command_of_sweep(const sweep_design *design)
{
    const sweep_request *request = &design->request;
    memory_file command;
    if (memory_file_open(&command)) {
        FILE *file = command.file;
        put_opening(file, "sweep", request);
        put_option(file, "scenarios", request->points.scenarios);
        PUT_EACH(file, "vary", request->points.variations);
        if (request->points.hypercube)
            fprintf(file, " --hypercube %zu", request->points.hypercube);
        fprintf(file, " --replications %zu", design->most);
        PUT_EACH(file, "precision", request->precisions);
        PUT_EACH(file, "metric", request->metrics);
        PUT_EACH(file, "label", request->labels);
        put_option(file, "every", request->series.every);
        PUT_EACH(file, "series", request->series.lists);
        fputs(" --out again", file);
    }
    return memory_file_take(&command);
}

/* Nothing is replaced, and nothing is put outside the folder. */
static bool copy_input(const char *folder, const char *name, span bytes, throng_error *error)
{
    return *name == '/' || strstr(name, "..") || folder_has(folder, name) ||
           folder_put(folder, name, bytes.start, bytes.length, error);
}

bool sweep_record_write(const sweep_design *design, const sweep_summary *summary,
                        const char *folder, throng_error *error)
{
    char *command = command_of_sweep(design);
    bool written = command
                       ? resolved_model_write(design->model, design->load.overrides,
                                              design->load.override_count, command, folder, error)
                       : sweep_out_of_memory(error);
    for (size_t i = 0; written && i < design->files.count; i++) {
        const throng_data_file *file = &design->files.items[i];
        written = copy_input(folder, file->name, (span){file->bytes, file->size}, error);
    }
    written = written &&
              (!design->request.points.scenarios ||
               copy_input(folder, "scenarios.csv", design->points.sheet.source, error)) &&
              sweep_report_write(summary, command, folder, error);
    free(command);
    return written;
}
