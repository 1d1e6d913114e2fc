/* report.html, which needs no other file and runs no script, and the plots beside it. */
#ifndef EXPERIMENT_REPORT_H
#define EXPERIMENT_REPORT_H

#include "draw/plate.h"
#include "experiment/folder.h"
#include "throng/model.h"

#define REPORT_NAME "report.html"
#define REPORT_PLOTS "plots"

/* It must not move while it is open. After a failure the rest is still tried. */
typedef struct {
    memory_file page;
    const char *folder;
    throng_error *error;
    size_t figures;
} report;

typedef struct {
    char text[512];
} caption;

caption caption_of(const char *format, ...) THRONG_PRINTF(1, 2);
/* Such as "desk.wait.mean (min)", or only the name if the unit is NULL or empty. */
caption caption_with_unit(const char *name, const char *unit);
/* Such as "2.05 ± 0.31", or only the mean if there is no interval. */
caption caption_of_estimate(double mean, double ci95);

void report_open(report *out, const char *folder, const char *title, throng_error *error);
/* Each %s stands for a string, which stays text. There are no other conversions. */
void report_put(report *out, const char *markup, ...) THRONG_PRINTF(2, 3);
void report_fact(report *out, const char *name, const char *value);

/* Writes plots/NAME.svg and plots/NAME.pdf, and shows the first. */
void report_plate(report *out, const char *name, const plate *shown, const char *legend);
/* After the run: writes its picture as a PNG file of that name, and shows it. */
void report_scene(report *out, const char *name, throng_sim *sim, const char *title,
                  const char *legend);

/* Every report ends with these three, in this order. The first shows the command, and the folder's
 * resolved model. */
void report_repeating(report *out, const char *advice, const char *command);
/* Lists those that the folder has. It may be called again. */
void report_files(report *out, const folder_entry *entries, size_t count);
/* Writes the page in place of any other. False after any failure. */
bool report_publish(report *out);

#endif
