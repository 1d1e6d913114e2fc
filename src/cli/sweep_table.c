/* A row for each point and a column for each chosen metric, or the other way round for one point.
 */
#include "cli/sweep_table.h"

#include "cli/figure.h"
#include "cli/table.h"
#include "experiment/metric_words.h"
#include "experiment/sweep_words.h"
#include "screen/page.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 100, MOST_KEY_COLUMNS = 6, METRICS_AT_ONCE = 24, LONGEST_TEXT = 200 };

typedef struct {
    const sweep *whole;
    const sweep_summary *summary;
    size_t rows;
    bool counts_differ; /* some shown value rests on fewer runs than its point had */
    bool complete;
} printer;

static void set_text(table *sheet, size_t row, size_t column, const char *text)
{
    char safe[LONGEST_TEXT];
    snprintf(safe, sizeof safe, "%s", text);
    page_make_safe(safe, false);
    table_set(sheet, row, column, "%s", safe);
}

static void set_metric_name(table *sheet, size_t row, size_t column, const sweep_summary *summary,
                            size_t metric)
{
    const sweep_metric *named = &summary->metrics[metric];
    const unit_name unit = metric_unit_by_name(summary->model, named->name, named->time_power);
    table_set(sheet, row, column, "%s%s%s%s", named->name, *unit.text ? " (" : "", unit.text,
              *unit.text ? ")" : "");
}

/* Both are rounded where the half-width has its second digit. */
static void round_pair(mean_interval found, figure *mean, figure *width)
{
    *mean = figure_of(found.mean);
    *width = figure_of(found.ci95);
    const double decimals = fmax(0, 1 - floor(log10(found.ci95) + 0.002));
    if (!(found.ci95 > 0) || decimals > 7)
        return;
    const double scale = pow(10, decimals);
    *mean = figure_to_decimals(round(found.mean * scale) / scale, (int)decimals);
    *width = figure_to_decimals(found.ci95, (int)decimals);
}

/* ---- One point ---- */

static void print_lone_point(printer *out)
{
    static const char *const headings[] = {"", "mean", "± 95%", "sd", "n"};
    const sweep_summary *summary = out->summary;
    table sheet = {.flush_right = ~UINT32_C(1)};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_set(&sheet, 0, i, "%s", headings[i]);
    for (size_t i = 0; i < summary->chosen_count; i++) {
        const mean_interval found = summary->points->metrics[summary->chosen[i]];
        figure mean, width;
        round_pair(found, &mean, &width);
        set_metric_name(&sheet, i + 1, 0, summary, summary->chosen[i]);
        table_set(&sheet, i + 1, 1, "%s", mean.text);
        table_set(&sheet, i + 1, 2, "%s", width.text);
        table_set(&sheet, i + 1, 3, "%s", figure_of(found.sd).text);
        table_set(&sheet, i + 1, 4, "%s", figure_of((double)found.n).text);
    }
    out->complete &= table_print(&sheet);
}

/* ---- Many ---- */

/* The first column tells the points apart, since it is repeated beside each band of columns. */
static size_t set_points(const printer *out, table *sheet, size_t first)
{
    const sweep_summary *summary = out->summary;
    const sweep_design *design = out->whole->design;
    const bool labelled = *summary->points->label;
    const size_t opening = summary->key_count != 1 || labelled;
    const size_t keys =
        summary->key_count < MOST_KEY_COLUMNS ? summary->key_count : MOST_KEY_COLUMNS;
    const bool counted = design->target_count || !out->whole->complete;
    table_set(sheet, 0, 0, labelled ? "scenario" : "point");
    for (size_t key = 0; key < keys; key++) {
        const sweep_key *varied = &summary->keys[key];
        const caption unit =
            varied->unit && !*varied->unit ? sweep_key_unit(summary, varied) : (caption){0};
        set_text(sheet, 0, opening + key,
                 caption_with_unit(sweep_key_heading(design, key).text, unit.text).text);
    }
    if (counted)
        table_set(sheet, 0, opening + keys, "runs");
    for (size_t i = first; i < out->rows; i++) {
        const sweep_point *point = &summary->points[i];
        const size_t row = i - first + 1;
        table_set(sheet, row, 0, "%zu", i + 1);
        if (*point->label)
            set_text(sheet, row, 0, point->label);
        for (size_t key = 0; key < keys; key++)
            set_text(sheet, row, opening + key, point->set[key].text);
        if (counted)
            table_set(sheet, row, opening + keys, "%s", figure_of((double)point->runs).text);
    }
    sheet->flush_right = labelled ? ~UINT32_C(1) : UINT32_MAX;
    return opening + keys + counted;
}

typedef struct {
    figure mean, width;
    char tail[sizeof(figure) + 8];
} cell_parts;

static cell_parts parts_of(printer *out, const sweep_point *point, size_t metric, bool paired)
{
    const mean_interval found = (paired ? point->differences : point->metrics)[metric];
    cell_parts parts = {0};
    round_pair(found, &parts.mean, &parts.width);
    if (!paired && found.n && found.n < point->runs) {
        snprintf(parts.tail, sizeof parts.tail, " (%s)", figure_of((double)found.n).text);
        out->counts_differ = true;
    }
    if (paired && fabs(found.mean) > found.ci95)
        snprintf(parts.tail, sizeof parts.tail, " *");
    if (found.n < 2)
        *parts.width.text = '\0';
    return parts;
}

static int decimals_in(figure number)
{
    return (int)strlen(strchrnul(number.text, '.'));
}

/* The signs line up, and the decimal points of the means. */
static void set_column(printer *out, table *sheet, size_t column, size_t metric, bool paired)
{
    const sweep_summary *summary = out->summary;
    int widest = 0, longest_tail = 0, decimals = 0;
    for (size_t i = paired; i < out->rows; i++) {
        const cell_parts parts = parts_of(out, &summary->points[i], metric, paired);
        decimals = (int)fmax(decimals, decimals_in(parts.mean));
        widest = (int)fmax(widest, (double)strlen(parts.width.text));
        longest_tail = (int)fmax(longest_tail, (double)strlen(parts.tail));
    }
    set_metric_name(sheet, 0, column, summary, metric);
    for (size_t i = paired; i < out->rows; i++) {
        const cell_parts parts = parts_of(out, &summary->points[i], metric, paired);
        const char *sign = *parts.width.text ? " ± " : "   ";
        table_set(sheet, i - paired + 1, column, "%s%*s%s%-*s%-*s", parts.mean.text,
                  decimals - decimals_in(parts.mean), "", widest ? sign : "", widest,
                  parts.width.text, longest_tail, parts.tail);
    }
}

static void print_points(printer *out, bool paired)
{
    const sweep_summary *summary = out->summary;
    for (size_t done = 0; done < summary->chosen_count; done += METRICS_AT_ONCE) {
        table sheet = {0};
        const size_t first = set_points(out, &sheet, paired);
        for (size_t i = 0; i < METRICS_AT_ONCE && done + i < summary->chosen_count; i++)
            set_column(out, &sheet, first + i, summary->chosen[done + i], paired);
        if (done)
            puts("");
        out->complete &= table_print(&sheet);
    }
}

/* ---- The whole ---- */

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void print_opening(const sweep *whole, const char *title)
{
    const sweep_design *design = whole->design;
    printf("%s: ", title);
    if (design->points.count > 1)
        printf("%s points, each with ", figure_of((double)design->points.count).text);
    if (design->fewest < design->most)
        printf("%zu to ", design->fewest);
    printf("%s replication%s\n\n", figure_of((double)design->most).text, plural(design->most));
}

static void print_notes(const printer *out)
{
    const sweep_summary *summary = out->summary;
    const size_t deadlocked = out->whole->tally.deadlocked;
    puts("");
    if (deadlocked)
        printf("%s run%s ended in a deadlock, and %s in the statistics.\n",
               figure_of((double)deadlocked).text, plural(deadlocked),
               deadlocked == 1 ? "is" : "are");
    if (out->counts_differ)
        puts("A count in brackets is that of the runs that had a value.");
    if (out->rows < out->whole->tally.ended_points)
        printf("These are the first %zu points; --out and --json have them all.\n", out->rows);
    if (summary->chosen_count < summary->metric_count && !out->whole->design->request.metrics.count)
        printf("--metric NAME shows others of the %s metrics; * stands for anything.\n",
               figure_of((double)summary->metric_count).text);
}

bool sweep_table_print(const sweep *whole, const char *title)
{
    const sweep_summary *summary = &whole->summary;
    printer out = {whole, summary,
                   summary->point_count < MOST_ROWS ? summary->point_count : MOST_ROWS, false,
                   true};
    if (!out.rows || !summary->chosen_count)
        return true;
    print_opening(whole, title);
    if (summary->points_in_all == 1) {
        print_lone_point(&out);
    } else {
        puts(whole->design->most > 1 ? "Means, with 95% intervals" : "Values");
        print_points(&out, false);
    }
    if (out.rows > 1) {
        printf("\nDifferences from the first point, paired by seed%s\n",
               whole->design->most > 1 ? "; * marks an interval that leaves out 0" : "");
        print_points(&out, true);
    }
    print_notes(&out);
    return out.complete;
}
