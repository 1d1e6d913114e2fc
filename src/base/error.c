/* Errors that the library returns. */
#include "throng/base.h"

#include <stdarg.h>
#include <stdio.h>

bool throng_error_set(throng_error *error, throng_status status, const char *format, ...)
{
    if (error->status != THRONG_OK)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    return false;
}
