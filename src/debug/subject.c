/* Loads the debugged model from memory. */
#include "debug/subject.h"

#include "base/shortage.h"

#include <stdlib.h>

typedef ARRAY_OF(const char *) texts;

static bool append(texts *all, const char *const *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (more[i] && !ARRAY_PUSH(*all, more[i]))
            return false;
    return true;
}

throng_model *subject_load(const debug_subject *subject, const char *const *more, size_t count,
                           throng_error *error)
{
    texts overrides = {0};
    ARRAY_OF(throng_data_file) files = {0};
    bool gathered = append(&overrides, subject->load.overrides, subject->load.override_count) &&
                    append(&overrides, more, count);
    const throng_data_file *file = NULL;
    for (size_t i = 0; gathered && (file = throng_model_data_file(subject->original, i)); i++)
        gathered = ARRAY_PUSH(files, *file);

    const throng_load_options load = {.kinds = subject->load.kinds,
                                      .engine = THRONG_FIBERS,
                                      .workers = 1,
                                      .overrides = overrides.items,
                                      .override_count = overrides.count,
                                      .data_files = files.items,
                                      .data_file_count = files.count,
                                      .rules = subject->load.rules};
    throng_model *model = gathered ? throng_model_reload(subject->original, &load, error) : NULL;
    if (!gathered)
        shortage_give_cause(error);
    free((void *)overrides.items);
    free(files.items);
    return model;
}
