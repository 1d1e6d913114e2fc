/* A keyframe's plots as charts. Curves of one measure, such as the lengths of several queues, share
 * a chart, and each histogram has its own. */
#ifndef DRAW_CHARTS_H
#define DRAW_CHARTS_H

#include "draw/text.h"
#include "throng/sim.h"
#include "throng/watch.h"

enum { MAX_CHARTS = 6, MAX_CURVES_IN_CHART = 8 };

typedef struct {
    char text[256];
} plot_name;

/* As in expressions. A histogram's has no statistic. */
plot_name plot_name_of(throng_metric_info name, bool histogram);

size_t charts_count(const throng_keyframe *frame);
/* Whether all the plots of a focus would be drawn. */
bool charts_hold(const throng_sim *sim, const throng_focus *focus);

void charts_draw(pen with, box area, const throng_scenery *scenery, const throng_sim_def *settings,
                 const throng_keyframe *frame);

#endif
