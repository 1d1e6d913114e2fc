/* Warnings of sure overload at resources and paths. Both rest on the flows that the survey finds.
 */
#ifndef NETWORK_OVERLOAD_H
#define NETWORK_OVERLOAD_H

#include "network/network.h"

/* Of each resource that is asked for more than it has, and each line that feeds a path faster than
 * items can follow each other onto it. */
void overload_review(const network *net);

#endif
