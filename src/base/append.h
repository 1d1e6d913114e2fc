/* Adds to a string in a buffer of fixed size. What does not fit is left out. */
#ifndef BASE_APPEND_H
#define BASE_APPEND_H

#include "throng/base.h"

/* Whether it all fitted. */
bool append_text(char *buffer, size_t size, const char *format, ...) THRONG_PRINTF(3, 4);
/* The same for an array. */
#define APPEND_TEXT(array, ...) append_text(array, sizeof(array) / sizeof *(array), __VA_ARGS__)

#endif
