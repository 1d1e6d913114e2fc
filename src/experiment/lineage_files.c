/* Rows go to the disk as lives end. Births go there too, and become the tree after the run. */
#include "experiment/lineage_files.h"

#include "experiment/csv_cells.h"
#include "experiment/newick.h"
#include "throng/grid.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STREAMS = 3, BUFFER_SIZE = 1 << 18 };

static const folder_entry ROWS = {"lineage.csv", "each creature's parent, birth, death and state"},
                          TREE = {"lineage.nwk", "their family tree, in the Newick format"};

static bool check(const char *path, int reason, throng_error *error)
{
    return !reason || draft_refuse(error, "the lineage", path, reason);
}

/* A lineage with a gap would mislead, so a write that fails ends the run. */
static void check_stream(lineage_files *files, FILE *stream, const draft *named)
{
    if (ferror_unlocked(stream) && !check(named->destination, errno, &files->failure))
        throng_fail(files->sim, files->failure.status, "%s", files->failure.message);
}

static void log_birth(const throng_birth *birth, void *context)
{
    lineage_files *files = context;
    if (files->failure.status)
        return;
    files->birth_count += fwrite_unlocked(birth, sizeof *birth, 1, files->births);
    check_stream(files, files->births, &files->tree);
}

/* ---- Rows ---- */

static FILE *next_cell(FILE *file)
{
    putc_unlocked(',', file);
    return file;
}

static void put_any_text(FILE *file, const char *text)
{
    if (text)
        csv_put_text(file, text);
}

static void put_any_time(FILE *file, throng_time time, throng_time ticks_per_unit)
{
    if (time != THRONG_NEVER)
        csv_put_time(file, time, ticks_per_unit);
}

static bool is_measure(const char *measure, const char *column)
{
    return measure && (measure == column || strcmp(measure, column) == 0);
}

static void put_measure(FILE *file, const throng_life *life, size_t usual, const char *column)
{
    for (size_t i = 0; i < THRONG_MEASURES; i++) {
        const size_t each = (usual + i) % THRONG_MEASURES;
        if (is_measure(life->def->measures[each], column)) {
            csv_put_number(file, life->vitals.measures[each]);
            return;
        }
    }
}

static void put_row(const throng_life *life, void *context)
{
    lineage_files *files = context;
    FILE *file = files->rows.file;
    if (files->failure.status)
        return;
    newick_put_name(file, life->creature);
    next_cell(file);
    if (life->parent)
        newick_put_name(file, life->parent);
    next_cell(file);
    if (life->generation >= 0)
        csv_put_whole(file, life->generation);
    put_any_text(next_cell(file), life->vitals.kind);
    put_any_text(next_cell(file), life->def->category);
    put_any_time(next_cell(file), life->birth, files->ticks_per_unit);
    put_any_time(next_cell(file), life->death, files->ticks_per_unit);
    put_any_text(next_cell(file), life->cause);
    put_any_text(next_cell(file), life->vitals.state);
    csv_put_whole(next_cell(file), life->place.x);
    csv_put_whole(next_cell(file), life->place.y);
    if (files->layered)
        csv_put_whole(next_cell(file), life->place.z);
    for (size_t i = 0; i < files->columns.count; i++)
        put_measure(next_cell(file), life, i, files->columns.items[i]);
    putc_unlocked('\n', file);
    check_stream(files, file, &files->rows);
}

static bool add_column(lineage_files *files, const char *measure)
{
    for (size_t i = 0; i < files->columns.count; i++)
        if (is_measure(measure, files->columns.items[i]))
            return true;
    fprintf(files->rows.file, ",%s", measure);
    return ARRAY_PUSH(files->columns, measure);
}

static bool put_header(lineage_files *files, const throng_model *model)
{
    FILE *file = files->rows.file;
    csv_put_mark(file, model);
    fprintf(file, "id,parent,generation,kind,category,birth,death,cause,state,x,y%s",
            files->layered ? ",layer" : "");
    throng_traced traced;
    for (size_t i = 0; throng_traced_at(files->sim, i, &traced); i++)
        for (size_t k = 0; k < THRONG_MEASURES; k++)
            if (traced.def->measures[k] && !add_column(files, traced.def->measures[k]))
                return false;
    putc('\n', file);
    return true;
}

/* ---- The files ---- */

/* Beside the results rather than in /tmp, which may be memory. Returns an errno, or 0. */
static int open_births(lineage_files *files, const char *folder)
{
    file_path path = folder_path(folder, ".births.XXXXXX");
    const int descriptor = mkostemp(path.text, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    unlink(path.text);
    files->births = fdopen(descriptor, "w+b");
    if (files->births)
        return 0;
    close(descriptor);
    return ENOMEM;
}

static bool add_buffers(lineage_files *files)
{
    FILE *const streams[STREAMS] = {files->rows.file, files->tree.file, files->births};
    files->buffers = calloc(STREAMS, BUFFER_SIZE);
    for (size_t i = 0; files->buffers && i < STREAMS; i++)
        setvbuf(streams[i], files->buffers + i * BUFFER_SIZE, _IOFBF, BUFFER_SIZE);
    return files->buffers;
}

bool lineage_files_open(lineage_files *files, results_folder *folder, throng_error *error)
{
    throng_sim *sim = throng_model_sim(folder->model);
    *files =
        (lineage_files){.sim = sim, .ticks_per_unit = throng_sim_settings(sim)->ticks_per_unit};
    throng_traced first;
    if (!throng_traced_at(sim, 0, &first))
        return throng_error_set(
            error, THRONG_BAD_MODEL,
            "throng: --lineage follows salps, Vibilia and species, and this "
            "model has none\n  leave it out; --history follows a network's items");
    const throng_section *grid =
        throng_section_first(throng_model_section(folder->model, 0), throng_grid_kind.name);
    files->layered = grid && throng_grid_extent(throng_grid_of(grid))->depth > 1;
    if (!results_folder_claim(folder, ROWS, &files->rows, error) ||
        !results_folder_claim(folder, TREE, &files->tree, error) ||
        !check(files->tree.destination, open_births(files, folder->path), error))
        return false;
    if (!add_buffers(files) || !put_header(files, folder->model))
        return check(files->rows.destination, ENOMEM, error);
    if (throng_lineage_follow(sim, (throng_registrar){log_birth, put_row, files}))
        return true;
    *error = *throng_failure(sim);
    return false;
}

static int write_tree(lineage_files *files)
{
    if (fflush(files->births) != 0)
        return errno;
    return newick_write(files->tree.file, fileno(files->births), files->birth_count,
                        files->ticks_per_unit);
}

/* Closing makes room on a full disk for the other results. */
bool lineage_files_conclude(lineage_files *files, throng_error *error)
{
    if (files->failure.status)
        *error = files->failure;
    const bool whole = !files->failure.status &&
                       draft_publish_as(&files->rows, "the lineage", error) &&
                       check(files->tree.destination, write_tree(files), error) &&
                       draft_publish_as(&files->tree, "the lineage", error);
    lineage_files_close(files);
    return whole;
}

void lineage_files_close(lineage_files *files)
{
    draft_discard(&files->rows);
    draft_discard(&files->tree);
    if (files->births)
        fclose(files->births);
    free(files->buffers);
    free(files->columns.items);
    *files = (lineage_files){0};
}
