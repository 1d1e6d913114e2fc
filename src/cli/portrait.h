/* The summary's tables of metrics. An entity is known by its first metric. */
#ifndef CLI_PORTRAIT_H
#define CLI_PORTRAIT_H

#include "throng/entity.h"
#include "throng/model.h"

/* Whether `metric`, which may be past the last, belongs to the entity. */
bool portrait_covers(const throng_sim *sim, throng_metric entity, throng_metric metric);

bool portrait_find(const throng_sim *sim, throng_metric entity, const char *metric,
                   const char *statistic, throng_metric *found);

/* Every metric of one entity and of its parts, whose names extend its own, as exit.from.door does.
 * False if memory ran out. */
bool portrait_print(const throng_model *model, throng_metric entity, const throng_metric *parts,
                    size_t part_count);

/* A row of the chief metrics for each entity, all of which must have the same ones. */
bool portrait_print_group(const throng_model *model, const char *kind,
                          const throng_metric *entities, size_t count);

#endif
