/* The summary's tables of metrics. An entity is known by its first metric. */
#ifndef CLI_METRIC_TABLES_H
#define CLI_METRIC_TABLES_H

#include "throng/entity.h"
#include "throng/model.h"

/* Whether `metric`, which may be past the last, belongs to the entity. */
bool entity_has_metric(const throng_sim *sim, throng_metric entity, throng_metric metric);

bool entity_find_metric(const throng_sim *sim, throng_metric entity, const char *metric,
                        const char *statistic, throng_metric *found);

/* Every metric of one entity and of its parts, whose names extend its own, as exit.from.door does.
 * False if memory ran out. */
bool metric_tables_print(const throng_model *model, throng_metric entity,
                         const throng_metric *parts, size_t part_count);

/* A row of the chief metrics for each entity, all of which must have the same ones. */
bool metric_tables_print_group(const throng_model *model, const char *kind,
                               const throng_metric *entities, size_t count);

#endif
