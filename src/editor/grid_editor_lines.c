/* A layer's rows are cut into bands, in each of which the same lines and the same part of the
 * stroke apply. Lines that overlap are rewritten together, so those that stay hide nothing new. */
#include "editor/grid_editor_lines.h"

#include "base/memory_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    span key;
    size_t first, end; /* among the patches */
    int32_t top, bottom, layer;
    bool is_stale; /* it goes, unless new patches take its key */
} painted_line;

typedef struct {
    int32_t top, bottom;
    dab_list dabs; /* after the stroke */
    bool is_stale;
    bool is_joined; /* a line covers both it and the one before */
} band;

typedef struct {
    const stroke *drawn;
    const throng_key_def *family;
    patch_list patches;
    ARRAY_OF(painted_line) lines;
    ARRAY_OF(band) bands;
    memory_file edits; /* keys and their values, each ended by a zero */
    size_t edit_count, run_count;
} rewriting;

const throng_key_def *painting_key_of(const throng_section_kind *kind)
{
    for (const throng_key_def *key = kind ? kind->keys : NULL; key && key->name; key++)
        if (key->family == THRONG_BY_ROW)
            return key;
    return NULL;
}

bool kind_is_on_grid(const throng_section_kind *kind)
{
    const char *heading = kind ? kind->palette.heading : NULL;
    return (heading && strcmp(heading, throng_grid_kind.palette.heading) == 0) ||
           painting_key_of(kind);
}

bool is_painted_line(const throng_key_def *family, span key)
{
    return span_tail(key).length && span_is(span_head(key), family->name);
}

static bool refuse(workbench *bench, const char *why)
{
    workbench_say(bench, "%s", why);
    bench->notice_is_refusal = true;
    return false;
}

static bool read_lines(workbench *bench, rewriting *job, const text_section *section)
{
    for (size_t i = 0; i < section->entry_count; i++) {
        const text_entry *entry = &section->entries[i];
        const size_t first = job->patches.count;
        throng_error cause;
        if (!is_painted_line(job->family, entry->key))
            continue;
        if (!patches_read(job->family, entry->key, span_unquote(entry->value), &job->patches,
                          &cause)) {
            workbench_say(bench, "Mend line %u before you paint: %.*s", entry->line,
                          (int)strcspn(cause.message, "\n"), cause.message);
            bench->notice_is_refusal = true;
            return false;
        }
        const throng_patch *one = &job->patches.items[first];
        const painted_line line = {
            entry->key, first, job->patches.count, one->area.top, one->area.bottom,
            one->layer, false};
        if (!ARRAY_PUSH(job->lines, line))
            return refuse(bench, "There is not enough memory to paint that.");
    }
    job->run_count = job->patches.count;
    return true;
}

/* ---- One layer ---- */

static bool paint_row(dab_list *row, const dab_list *covered, int32_t y, paint_order paint)
{
    const throng_rectangle *under = isnan(paint.amount) ? paint.undercoat : NULL;
    bool painted = true;
    for (size_t i = 0; painted && i < covered->count; i++) {
        const dab part = covered->items[i];
        painted = dabs_overlay(row, (dab){part.left, part.right, paint.amount});
        if (under && y >= under->top && y <= under->bottom && part.left <= under->right &&
            part.right >= under->left)
            painted &= dabs_overlay(row, (dab){(int32_t)fmax(part.left, under->left),
                                               (int32_t)fmin(part.right, under->right), 0});
    }
    return painted;
}

/* The band that begins at `top`. The last reaches the greatest row that a line can name. */
static bool add_band(rewriting *job, int32_t top, paint_order paint)
{
    const stroke *drawn = job->drawn;
    const bool is_stroked = top >= drawn->top && top <= drawn->bottom;
    band made = {top, .bottom = is_stroked         ? top
                                : top < drawn->top ? drawn->top - 1
                                                   : INT32_MAX - 1};
    dab_list before = {0};
    bool done = true;
    for (size_t i = 0; i < job->lines.count; i++) {
        const painted_line *line = &job->lines.items[i];
        if (line->layer != paint.layer || line->bottom < top)
            continue;
        const int32_t end = line->top > top ? line->top - 1 : line->bottom;
        made.bottom = end < made.bottom ? end : made.bottom;
        made.is_joined |= line->top < top;
        for (size_t k = line->first; line->top <= top && k < line->end; k++) {
            const throng_patch *patch = &job->patches.items[k];
            const dab old = {patch->area.left, patch->area.right, patch->amount};
            done = done && dabs_overlay(&before, old) && dabs_overlay(&made.dabs, old);
        }
    }
    done = done && (!is_stroked || paint_row(&made.dabs, &drawn->rows[top], top, paint));
    made.is_stale = !dabs_equal(&before, &made.dabs);
    free(before.items);
    if (done && ARRAY_PUSH(job->bands, made))
        return true;
    free(made.dabs.items);
    return false;
}

static void spread_staleness(rewriting *job, int32_t layer)
{
    band *bands = job->bands.items;
    for (size_t i = 1; i < job->bands.count; i++)
        bands[i].is_stale |= bands[i].is_joined && bands[i - 1].is_stale;
    for (size_t i = job->bands.count; i-- > 1;)
        bands[i - 1].is_stale |= bands[i].is_joined && bands[i].is_stale;
    for (size_t i = 0; i < job->bands.count; i++)
        for (size_t k = 0; bands[i].is_stale && k < job->lines.count; k++) {
            painted_line *line = &job->lines.items[k];
            if (line->layer == layer && line->top == bands[i].top) {
                line->is_stale = true;
                job->run_count -= line->end - line->first;
            }
        }
}

static void write_line(rewriting *job, throng_patch rows, const dab_list *dabs)
{
    FILE *out = job->edits.file;
    painted_line *old = job->lines.items, *end = old ? old + job->lines.count : NULL;
    while (old != end && !(old->is_stale && old->layer == rows.layer && old->top == rows.area.top &&
                           old->bottom == rows.area.bottom))
        old++;
    if (old != end) {
        old->is_stale = false;
        fwrite(old->key.start, 1, old->key.length, out);
    } else {
        patch_write_key(out, job->family, &rows);
    }
    fputc('\0', out);
    for (size_t i = 0; i < dabs->count; i++) {
        const dab *each = &dabs->items[i];
        fputs(i ? ", " : "", out);
        patch_write_item(out,
                         &(throng_patch){{each->left, each->right, 0, 0}, .amount = each->amount});
    }
    fputc('\0', out);
    job->edit_count++;
    job->run_count += dabs->count;
}

static void write_bands(rewriting *job, int32_t layer)
{
    const band *bands = job->bands.items;
    for (size_t i = 0, last = 0; i < job->bands.count; i = ++last) {
        if (!bands[i].is_stale || !bands[i].dabs.count)
            continue;
        while (last + 1 < job->bands.count && bands[last + 1].is_stale &&
               dabs_equal(&bands[i].dabs, &bands[last + 1].dabs))
            last++;
        write_line(job, (throng_patch){{0, 0, bands[i].top, bands[last].bottom}, .layer = layer},
                   &bands[i].dabs);
    }
}

static bool rewrite_layer(rewriting *job, paint_order paint)
{
    bool done = true;
    for (int32_t top = 0; done && top < INT32_MAX;) {
        done = add_band(job, top, paint);
        top = done ? job->bands.items[job->bands.count - 1].bottom + 1 : top;
    }
    if (done) {
        spread_staleness(job, paint.layer);
        write_bands(job, paint.layer);
    }
    for (size_t i = 0; i < job->bands.count; i++)
        free(job->bands.items[i].dabs.items);
    job->bands.count = 0;
    return done;
}

/* ---- All layers ---- */

/* The next layer down that has a line, or INT32_MAX. */
static int32_t next_layer(const rewriting *job, int32_t layer)
{
    int32_t next = INT32_MAX;
    for (size_t i = 0; i < job->lines.count; i++)
        if (job->lines.items[i].layer > layer && job->lines.items[i].layer < next)
            next = job->lines.items[i].layer;
    return next;
}

/* Lines without a layer lie under those with one; for creatures, they are at the surface. */
static bool rewrite(rewriting *job, paint_order paint)
{
    static const throng_rectangle everywhere = {0, INT32_MAX, 0, INT32_MAX};
    const bool of_creatures = paint.family->pigment == THRONG_CREATURE_PIGMENT;
    const int32_t deepest_cleared = paint.layer == THRONG_NO_LAYER     ? INT32_MAX - 1
                                    : of_creatures && paint.layer == 0 ? 0
                                                                       : THRONG_NO_LAYER;
    if (deepest_cleared != THRONG_NO_LAYER)
        paint.layer = THRONG_NO_LAYER;
    else if (!of_creatures && next_layer(job, THRONG_NO_LAYER - 1) == THRONG_NO_LAYER)
        paint.undercoat = &everywhere;
    bool done = rewrite_layer(job, paint);
    for (int32_t layer = next_layer(job, THRONG_NO_LAYER); done && layer <= deepest_cleared;
         layer = next_layer(job, layer))
        done = rewrite_layer(job, (paint_order){.layer = layer, .amount = NAN});
    for (size_t i = 0; i < job->lines.count; i++) {
        const painted_line *line = &job->lines.items[i];
        if (line->is_stale) {
            fprintf(job->edits.file, "%.*s%c%c", (int)line->key.length, line->key.start, 0, 0);
            job->edit_count++;
        }
    }
    return done;
}

static bool commit(workbench *bench, const rewriting *job, section_id id)
{
    if (job->run_count > THRONG_MAX_PATCHES)
        return refuse(bench, "A section may paint 1,000,000 runs. Paint less, or more densely.");
    key_change *changes = calloc(job->edit_count + 1, sizeof *changes);
    if (!changes)
        return refuse(bench, "There is not enough memory to paint that.");
    const char *next = job->edits.bytes;
    for (size_t i = 0; i < job->edit_count; i++) {
        changes[i] = (key_change){id, next, next + strlen(next) + 1};
        next = changes[i].value + strlen(changes[i].value) + 1;
    }
    const bool done =
        !job->edit_count ||
        workbench_report(bench, model_text_set_many(bench->ini, changes, job->edit_count));
    free(changes);
    return done;
}

bool paint_order_apply(workbench *bench, paint_order paint, const stroke *drawn)
{
    const text_section *section = model_text_section(bench->ini, paint.id);
    rewriting job = {drawn, .family = paint.family};
    bool done = section && read_lines(bench, &job, section);
    if (done) {
        const bool rewritten = memory_file_open(&job.edits) && rewrite(&job, paint);
        done = memory_file_close(&job.edits) && rewritten && !drawn->failed
                   ? commit(bench, &job, paint.id)
                   : refuse(bench, "There is not enough memory to paint that.");
    }
    free(job.edits.bytes);
    free(job.patches.items);
    free(job.lines.items);
    free(job.bands.items);
    return done;
}
