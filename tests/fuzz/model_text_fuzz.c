/* Any text opens as a model text, takes edits, is judged as the loader judges it, and comes back
 * when the edits are undone. */
#include "editor/whims.h"

enum { EDITS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const span text = {size ? (const char *)data : "", size};
    model_text *ini = model_text_create(text, throng_builtin_kinds(), &(throng_error){0});
    if (!ini)
        return 0;
    char *original = strndup(text.start, text.length);
    throng_stream luck = throng_stream_from(throng_key_of_name(0, original));
    for (int i = 0; i < EDITS; i++)
        edit_on_a_whim(ini, &luck);
    insist_on_true_verdict(ini, "m.ini");
    insist_on_undo_and_redo(ini, original);
    free(original);
    model_text_destroy(ini);
    return 0;
}
