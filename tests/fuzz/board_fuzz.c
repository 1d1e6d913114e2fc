/* Any text is set out on the board and drawn, and all of it can be turned and moved, and put back.
 */
#include "editor/board_state.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static typesetter *type;
    const span text = {size ? (const char *)data : "", size};
    workbench bench = {model_text_create(text, throng_builtin_kinds(), &(throng_error){0}),
                       .found = &(verdict){0}};
    if (!bench.ini)
        return 0;
    type = type ? type : typesetter_create();
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 500, 300);
    ui face = {.with = {cairo_create(image), type}};
    board *drawing = board_create();
    for (int round = 0; round < 2; round++) {
        ui_begin_drawing(&face);
        board_pane(&face, (box){0, 0, 500, 300}, &bench, drawing);
        board_select_all(drawing, &bench);
        board_rotate(drawing, &bench, true);
        board_move(drawing, &bench, (throng_point){5, 5});
        board_zoom(drawing, 4, (point){250, 150});
    }
    while (model_text_undoable(bench.ini))
        model_text_undo(bench.ini);
    const span after = model_text_bytes(bench.ini);
    if (after.length != size || memcmp(after.start, text.start, size) != 0 ||
        cairo_status(face.with.cr) != CAIRO_STATUS_SUCCESS)
        abort();
    board_destroy(drawing);
    ui_release(&face);
    cairo_destroy(face.with.cr);
    cairo_surface_destroy(image);
    free(bench.selection.items);
    model_text_destroy(bench.ini);
    return 0;
}
