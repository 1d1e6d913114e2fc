/* What a debugger's `set` may change in a creature. Their `keep` hooks call these. */
#ifndef ECOLOGY_ALTERATIONS_H
#define ECOLOGY_ALTERATIONS_H

#include "throng/keep.h"

void zooid_alter(throng_archive *archive, throng_handle agent);
void vibilia_alter(throng_archive *archive, throng_handle agent);
void animal_alter(throng_archive *archive, throng_handle agent);

#endif
