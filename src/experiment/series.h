/* A run's time series: chosen metrics, read at set times and handed on a row at a time. */
#ifndef EXPERIMENT_SERIES_H
#define EXPERIMENT_SERIES_H

#include "base/array.h"
#include "throng/model.h"

/* Zeroed, it asks for the usual. */
typedef struct {
    const char *every; /* --every */
    /* --series: each holds names with commas between them, in which * stands for anything. */
    ARRAY_OF(const char *) lists;
    bool brief; /* without lists, only the foremost columns */
} series_request;

/* There is a value for each column; NAN is no data. Times rise strictly. */
typedef void series_listener(void *context, throng_time time, const double *values);

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    const throng_model *model;
    throng_sim *sim;
    ARRAY_OF(throng_metric) columns;
    size_t foremost; /* so many of the first are worth a plot */
    throng_time interval;
    bool widens; /* the run has no set end, so the interval grows tenfold after 1,000 of it */

    series_listener *listener;
    void *context;
    double *row; /* the latest, held back in case the run ends at its very time */
    throng_time row_time;
} series;

/* Settles the columns and the interval, and changes nothing of the run. Free it either way. */
bool series_plan(series *sampler, throng_model *model, const series_request *request,
                 throng_error *error);
/* Before the run. Rows come for its start, for each multiple of the interval and for its end. False
 * if memory runs out, which fails the run. */
bool series_start(series *sampler, series_listener *listener, void *context);
/* When the row after the present one is due, for whatever else keeps the same times. */
throng_time series_next_time(series *sampler, const throng_agent *self);
/* After the run: hands on the last rows. */
void series_finish(series *sampler, const throng_result *result);
void series_free(series *sampler);

#endif
