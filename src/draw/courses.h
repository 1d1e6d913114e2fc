/* The scale of a plan, and the tracks of the paths that have a course on it. */
#ifndef DRAW_COURSES_H
#define DRAW_COURSES_H

#include "draw/diagram.h"
#include "draw/taken_boxes.h"

/* Large enough to fill the area, and for most stations to stand apart where they are. */
projection projection_for(const throng_scenery *scenery, box area);
point projected(projection onto, throng_point place);

/* In metres. */
double course_length(throng_points course);

static inline bool has_course(const throng_node_def *node)
{
    return node->place.count > 1;
}

/* Paths on one course, such as the two ways of a road, get lanes side by side. False if memory runs
 * out. */
bool courses_lay(diagram *plan, projection onto, taken_boxes *taken);
/* Claims the ground under any route. */
void courses_claim(const diagram *plan, route track, double width, taken_boxes *taken);

#endif
