/* sweep.json comes first and the fair copy of the journal last, so a kill between any two steps
 * leaves a folder that the same sweep can finish. */
#include "experiment/sweep_folder.h"

#include "experiment/results_folder.h"
#include "experiment/sweep_identity.h"
#include "model/data_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char CLAIM[] = "sweep.json", MODEL_COPY[] = "sweep.model";

bool sweep_folder_check_journal(const sweep_folder *folder, int reason, throng_error *error)
{
    return folder_check(folder->path, SWEEP_JOURNAL_NAME, reason, error);
}

/* ---- The claim ---- */

uint8_t sweep_folder_rules(const char *path)
{
    file_bytes found = {0};
    const uint8_t rules = file_read_bounded(folder_path(path, CLAIM).text, &found)
                              ? identity_rules((span){found.items, found.count})
                              : 0;
    free(found.items);
    return rules;
}

static bool is_free(const char *path, throng_error *error)
{
    bool vacant = results_folder_is_free(path, error) &&
                  results_name_is_free(path, SWEEP_JOURNAL_NAME, error) &&
                  results_name_is_free(path, MODEL_COPY, error) &&
                  results_name_is_free(path, "table.tex", error);
    for (sweep_table which = 0; vacant && which < SWEEP_TABLES; which++)
        vacant = results_name_is_free(path, sweep_table_names[which], error);
    return vacant;
}

static bool refuse_other(const char *path, const char *identity, span other, throng_error *error)
{
    char name[32];
    if (!identity_difference(identity, other, name, sizeof name))
        return sweep_out_of_memory(error);
    const char *cure = "give the options that its sweep.json lists";
    if (strcmp(name, "model") == 0)
        cure = "undo the changes to the model, of which sweep.model there is a copy";
    else if (strcmp(name, "data_files") == 0)
        cure = "put back the model's data files as they were";
    else if (strcmp(name, "points") == 0)
        cure = "put back the scenarios as they were";
    else if (strcmp(name, "rules") == 0)
        cure = "use the version of throng that began it";
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: --out %.500s already holds another sweep: they differ in "
                            "\"%s\"\n  name another folder; to resume that sweep, %s",
                            path, name, cure);
}

/* A claim that was cut short has no journal beside it, and no results. */
static bool settle_claim(sweep_folder *folder, const char *identity, throng_error *error)
{
    file_bytes found = {0};
    const size_t length = strlen(identity);
    if (!ARRAY_RESERVE(found, 2 * length))
        return sweep_out_of_memory(error);
    found.count = fread(found.items, 1, 2 * length, folder->claim);
    const bool agrees = found.count <= length && memcmp(found.items, identity, found.count) == 0;
    const bool begun = folder_has(folder->path, SWEEP_JOURNAL_NAME);
    bool settled = (agrees && (found.count == length || !begun)) ||
                   refuse_other(folder->path, identity, (span){found.items, found.count}, error);
    for (sweep_table which = 0; settled && !begun && which < SWEEP_TABLES; which++)
        settled = results_name_is_free(folder->path, sweep_table_names[which], error);
    if (settled && found.count < length &&
        (fseek(folder->claim, 0, SEEK_END) != 0 ||
         fputs(identity + found.count, folder->claim) < 0 || fflush(folder->claim) != 0 ||
         fsync(fileno(folder->claim)) != 0))
        settled = folder_check(folder->path, CLAIM, errno, error);
    free(found.items);
    return settled;
}

/* Where the file system has no locks, as on some clusters, it goes without. */
static bool claim(sweep_folder *folder, const char *identity, throng_error *error)
{
    bool made = false;
    if ((!folder_has(folder->path, CLAIM) && !is_free(folder->path, error)) ||
        !folder_make(folder->path, &made, error))
        return false;
    folder->claim = fopen(folder_path(folder->path, CLAIM).text, "a+e");
    if (!folder->claim)
        return folder_check(folder->path, CLAIM, errno, error);
    if (flock(fileno(folder->claim), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --out %.500s is in use by a sweep that is going on\n"
                                "  wait for that one, or name another folder",
                                folder->path);
    return settle_claim(folder, identity, error);
}

/* ---- The files ---- */

#define DRAFT ".+([0-9]).part"

/* Those that a kill left, as the report was being written. */
static void remove_drafts(const char *path, const char *pattern)
{
    DIR *listing = opendir(path);
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing */
    for (const struct dirent *each = NULL; listing && (each = readdir(listing));)
        if (fnmatch(pattern, each->d_name, FNM_EXTMATCH) == 0)
            unlinkat(dirfd(listing), each->d_name, 0);
    if (listing)
        closedir(listing);
}

static bool begin_anew(const sweep_folder *folder, const char *name, draft *file,
                       throng_error *error)
{
    char unfinished[NAME_MAX + 1];
    snprintf(unfinished, sizeof unfinished, "%s.part", name);
    unlink(folder_path(folder->path, name).text);
    unlink(folder_path(folder->path, unfinished).text);
    return folder_check(folder->path, name,
                        draft_create(file, folder_path(folder->path, name).text), error);
}

bool sweep_folder_open(sweep_folder *folder, const char *path, const sweep_design *design,
                       const char *identity, throng_error *error)
{
    *folder = (sweep_folder){.path = path, .tables = {.design = design}};
    const file_path journal = folder_path(path, SWEEP_JOURNAL_NAME);
    if (!claim(folder, identity, error) ||
        !sweep_folder_check_journal(
            folder, sweep_journal_open(&folder->journal, journal.text, design), error))
        return false;
    folder->had_ended = sweep_journal_has_ended(&folder->journal);
    for (sweep_table which = 0; which < SWEEP_TABLES; which++)
        if (tables_include(design, which) && !folder_has(path, sweep_table_names[which]))
            folder->had_ended = false;
    if (folder->had_ended)
        return true;
    remove_drafts(
        path,
        "@(sweep.journal|sweep.model|resolved.ini|scenarios.csv|table.tex|report.html)" DRAFT);
    remove_drafts(folder_path(path, "plots").text, "*" DRAFT);
    const throng_data_file source = throng_model_source(design->model);
    if (!folder_has(path, MODEL_COPY) &&
        !folder_put(path, MODEL_COPY, source.bytes, source.size, error))
        return false;
    for (sweep_table which = 0; which < SWEEP_TABLES; which++) {
        if (tables_include(design, which) &&
            !begin_anew(folder, sweep_table_names[which], &folder->drafts[which], error))
            return false;
        folder->tables.files[which] = folder->drafts[which].file;
    }
    if (!tables_begin(&folder->tables))
        return sweep_out_of_memory(error);
    return sweep_folder_check_journal(folder, draft_replace(&folder->fair_copy, journal.text),
                                      error);
}

bool sweep_folder_is_sound(const sweep_folder *folder, throng_error *error)
{
    const int reason = errno ? errno : EIO;
    for (sweep_table which = 0; which < SWEEP_TABLES; which++)
        if (folder->drafts[which].file && ferror_unlocked(folder->drafts[which].file))
            return folder_check(folder->path, sweep_table_names[which], reason, error);
    return !ferror_unlocked(folder->fair_copy.file) ||
           sweep_folder_check_journal(folder, reason, error);
}

bool sweep_folder_put_run(sweep_folder *folder, const sweep_entry *run, throng_error *error)
{
    const size_t count = folder->tables.design->metrics.entries.count;
    sweep_entry *bare = entry_create(ENTRY_OF_RUN, run->run, count, entry_message(run));
    if (!bare)
        return sweep_out_of_memory(error);
    bare->stop = run->stop;
    bare->status = run->status;
    memcpy(bare->numbers, run->numbers, count * sizeof(double));
    sweep_journal_put(folder->fair_copy.file, bare);
    free(bare);
    return tables_put_run(&folder->tables, run) || sweep_out_of_memory(error);
}

bool sweep_folder_publish_tables(sweep_folder *folder, throng_error *error)
{
    for (sweep_table which = 0; which < SWEEP_TABLES; which++)
        if (folder->drafts[which].file &&
            !folder_check(folder->path, sweep_table_names[which],
                          draft_publish(&folder->drafts[which]), error))
            return false;
    return true;
}

bool sweep_folder_end(sweep_folder *folder, throng_error *error)
{
    sweep_entry *end = entry_create(ENTRY_OF_END, (sweep_run){0}, 0, "");
    if (!end)
        return sweep_out_of_memory(error);
    sweep_journal_put(folder->fair_copy.file, end);
    free(end);
    return sweep_folder_check_journal(folder, draft_publish(&folder->fair_copy), error);
}

void sweep_folder_close(sweep_folder *folder, bool keep_drafts)
{
    for (draft *each = folder->drafts; each < folder->drafts + SWEEP_TABLES; each++) {
        if (keep_drafts && each->file && fflush(each->file) == 0) {
            free(each->destination);
            each->destination = NULL; /* as for a device, which is never removed */
        }
        draft_discard(each);
    }
    draft_discard(&folder->fair_copy);
    tables_free(&folder->tables);
    sweep_journal_close(&folder->journal);
    if (folder->claim)
        fclose(folder->claim);
    *folder = (sweep_folder){0};
}
