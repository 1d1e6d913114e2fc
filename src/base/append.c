/* Appends formatted text. */
#include "base/append.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool append_text(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
    return (size_t)length < size - used;
}
