/* Names, for the kernel's own messages. */
#ifndef KERNEL_LABELS_H
#define KERNEL_LABELS_H

#include "throng/labels.h"

throng_label label_of_agent(const char *kind, throng_key key);

#endif
