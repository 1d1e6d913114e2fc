/* Composes each cell once, and sets the cells in HTML or in LaTeX. */
#include "experiment/report_table.h"

#include "experiment/sweep_plates.h"
#include "experiment/sweep_words.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 200, MOST_METRICS = 12, HEADINGS = -1 };

typedef struct {
    caption words;
    bool is_text, stands_out;
} table_cell;

/* A column for the scenarios' names, if they have any. */
static size_t name_columns(const sweep_summary *sweep)
{
    return *sweep->points[0].label != '\0';
}

static size_t column_count(const sweep_summary *sweep)
{
    return name_columns(sweep) + sweep->key_count + 1 +
           (sweep->chosen_count < MOST_METRICS ? sweep->chosen_count : MOST_METRICS);
}

static long row_count(const sweep_summary *sweep)
{
    return sweep->point_count < MOST_ROWS ? (long)sweep->point_count : MOST_ROWS;
}

static table_cell metric_cell(const sweep_summary *sweep, const sweep_point *row, size_t metric,
                              bool paired)
{
    if (!row)
        return (table_cell){.words = sweep_metric_label(sweep, &sweep->metrics[metric])};
    const mean_interval found = (paired ? row->differences : row->metrics)[metric];
    table_cell cell = {.words = caption_of_estimate(found.n ? found.mean : NAN, found.ci95),
                       .stands_out = paired && fabs(found.mean) > found.ci95};
    if (found.n && found.n < row->runs - row->failed)
        cell.words = caption_of("%s (n = %zu)", cell.words.text, found.n);
    return cell;
}

static table_cell cell_at(const sweep_summary *sweep, long index, size_t column, bool paired)
{
    const sweep_point *row = index == HEADINGS ? NULL : &sweep->points[index];
    if (column < name_columns(sweep))
        return (table_cell){caption_of("%s", row ? row->label : "Scenario"), .is_text = true};
    column -= name_columns(sweep);
    if (column < sweep->key_count) {
        const sweep_key *key = &sweep->keys[column];
        const bool values_have_units = !key->unit || *key->unit;
        const caption heading = values_have_units ? caption_of("%s", sweep_key_title(sweep, key))
                                                  : sweep_key_label(sweep, key);
        return (table_cell){row ? caption_of("%s", sweep_value_words(row->set[column])) : heading,
                            .is_text = !key->unit};
    }
    if (column == sweep->key_count)
        return (table_cell){
            .words = caption_of("%s", row ? numeral_full((double)(row->runs - row->failed)).text
                                          : "Runs")};
    return metric_cell(sweep, row, sweep->chosen[column - sweep->key_count - 1], paired);
}

/* A long name may break after any dot, so that its column is no wider than its numbers. */
static void put_breakable(report *out, const char *name)
{
    for (const char *dot = NULL; (dot = strchr(name, '.')); name = dot + 1)
        report_put(out, "%s.<wbr>", caption_of("%.*s", (int)(dot - name), name).text);
    report_put(out, "%s", name);
}

void report_table_put(report *out, const sweep_summary *sweep, bool paired)
{
    report_put(out, "<div class=table><table><thead>\n");
    for (long row = HEADINGS; row < row_count(sweep); row++) {
        if (paired && row >= 0 && !sweep->points[row].differences)
            continue;
        report_put(out, "<tr>");
        for (size_t column = 0; column < column_count(sweep); column++) {
            const table_cell cell = cell_at(sweep, row, column, paired);
            report_put(out, "<%s%s>", row == HEADINGS ? "th" : "td",
                       cell.is_text      ? " class=text"
                       : cell.stands_out ? " class=sure"
                                         : "");
            if (row == HEADINGS)
                put_breakable(out, cell.words.text);
            else
                report_put(out, "%s", cell.words.text);
        }
        report_put(out, row == HEADINGS ? "\n<tbody>\n" : "\n");
    }
    report_put(out,
               "</table></div>\n<p class=note>Each is a mean ± the half-width of its 95%s "
               "Student-t interval.%s",
               "%",
               paired ? " Those in bold have intervals that leave out 0; nothing is corrected for "
                        "the number of comparisons."
                      : "");
    if ((size_t)row_count(sweep) < sweep->points_in_all)
        report_put(out, " These are the first %s points; the CSV files have all.",
                   numeral_full((double)row_count(sweep)).text);
    report_put(out, "</p>\n");
}

/* In braces, so that a [ or * at the start of a row means nothing to the \\ before it. */
static void put_latex_cell(FILE *file, table_cell cell)
{
    putc('{', file);
    for (const char *at = cell.words.text; *at; at++) {
        if (strncmp(at, "±", strlen("±")) == 0) {
            fputs("$\\pm$", file);
            at += strlen("±") - 1;
        } else if (*at == '-' && !cell.is_text && at == cell.words.text) {
            fputs("$-$", file);
        } else if (strchr("#$%&_{}", *at)) {
            fprintf(file, "\\%c", *at);
        } else if (strchr("<>|", *at)) {
            fprintf(file, "$%c$", *at);
        } else if (strchr("^~", *at)) {
            fprintf(file, "\\%c{}", *at);
        } else if (*at == '\\') {
            fputs("\\textbackslash{}", file);
        } else {
            putc((unsigned char)*at < ' ' ? ' ' : *at, file);
        }
    }
    putc('}', file);
}

void report_table_put_latex(FILE *file, const sweep_summary *sweep)
{
    fprintf(file,
            "%% Means with the half-widths of 95%% intervals, for %ld of %zu points. It needs "
            "\\usepackage{booktabs}.\n\\begin{tabular}{",
            row_count(sweep), sweep->points_in_all);
    for (size_t column = 0; column < column_count(sweep); column++)
        putc(cell_at(sweep, HEADINGS, column, false).is_text ? 'l' : 'r', file);
    fputs("}\n\\toprule\n", file);
    for (long row = HEADINGS; row < row_count(sweep); row++) {
        for (size_t column = 0; column < column_count(sweep); column++) {
            fputs(column ? " & " : "", file);
            put_latex_cell(file, cell_at(sweep, row, column, false));
        }
        fputs(row == HEADINGS ? " \\\\\n\\midrule\n" : " \\\\\n", file);
    }
    fputs("\\bottomrule\n\\end{tabular}\n", file);
}
