/* Text of any length, in an input that is passed by value. */
#include "screen/input.h"

#include <stdlib.h>
#include <string.h>

input input_with_text(input_type type, const char *text)
{
    input made = {.type = type};
    const size_t size = strlen(text) + 1;
    if (size <= sizeof made.text) {
        memcpy(made.text, text, size);
        return made;
    }
    made.long_text = strdup(text);
    made.type = made.long_text ? type : INPUT_NONE;
    return made;
}

const char *input_text(const input *event)
{
    return event->long_text ? event->long_text : event->text;
}

void input_release(input *event)
{
    free(event->long_text);
    event->long_text = NULL;
}
