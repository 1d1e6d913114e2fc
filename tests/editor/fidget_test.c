/* A user who clicks, drags and types at random all over the builder's panes. */
#include "editor/drafting.h"
#include "experiment/examples.h"
#include "support/program.h"
#include "throng/random.h"

enum { MOTIONS = 150 };

static drafting at;
static throng_stream whims;

#define ANY_OF(choices) (choices)[throng_draw_below(&whims, COUNT_OF(choices))]

static point anywhere(void)
{
    static const zone zones[] = {ZONE_PALETTE, ZONE_TREE,   ZONE_MIDDLE, ZONE_MIDDLE,
                                 ZONE_MIDDLE,  ZONE_INPUTS, ZONE_INPUTS, ZONE_FINDINGS};
    box area = pixels_of_zone(&at, ANY_OF(zones));
    if (area.width == 0)
        area = pixels_of_zone(&at, ZONE_MIDDLE);
    const double x = round(area.x + throng_draw_unit(&whims) * area.width);
    return (point){x, round(area.y + throng_draw_unit(&whims) * area.height)};
}

/* None of these keys leaves the file or writes one. */
static void fidget(void)
{
    static const int32_t keys[] = {
        KEY_LEFT,   KEY_DOWN, KEY_UP, KEY_BACKSPACE, KEY_DELETE, KEY_TAB, KEY_TAB, KEY_ENTER,
        KEY_ESCAPE, KEY_F2,   'a',    'c',           'x',        'd',     'f',     'z',
        'y',        '1',      '1',    '1',           '2',        '3',     '4'};
    static const char *const words[] = {"r", "f", "g", "2", "é", "; ", "[", "=", "\"", "uniform("};
    const point here = anywhere();
    switch (throng_draw_below(&whims, 12)) {
    case 0:
    case 1:
    case 2:
        click_at(&at, here);
        break;
    case 3:
    case 4:
        drag_from(&at, here, anywhere());
        break;
    case 5:
        give(&at, (input){INPUT_RIGHT_PRESS, here, .clicks = 1});
        give(&at, (input){INPUT_RIGHT_RELEASE, here, .clicks = 1});
        click_at(&at,
                 (point){here.x + 30, here.y + 15 + 26.0 * (double)throng_draw_below(&whims, 8)});
        break;
    case 6:
        give(&at, (input){INPUT_WHEEL, here, .turns = throng_draw_chance(&whims, 0.5) ? 2 : -2});
        break;
    case 7: /* and the next motion comes in the middle of a drag */
        give(&at, (input){INPUT_PRESS, here, .clicks = 1 + throng_draw_chance(&whims, 0.5)});
        point_at(&at, anywhere());
        break;
    case 8:
        type(&at, ANY_OF(words));
        break;
    default:
        press(&at, ANY_OF(keys));
    }
}

/* Returns the number of steps that there were to undo. */
static int fidget_and_undo(const char *original, const char *seed)
{
    whims = throng_stream_from(throng_key_of_name(1, seed));
    drafting_begin(&at, model_file(original));
    const model_text *ini = at.own->work.bench.ini;
    for (int motion = 0; motion < MOTIONS; motion++) {
        fidget();
        if (throng_draw_chance(&whims, 0.3))
            draw_frame(&at);
    }
    give(&at, (input){INPUT_RELEASE, at.own->face.pointer, .clicks = 1});
    builder_commit(at.own);
    int steps = 0;
    for (; model_text_undoable(ini); steps++)
        press(&at, 'z');
    assert_string_equal(model_text_bytes(ini).start, original);
    assert_int_equal(drafting_end(&at), BUILDER_CLOSED);
    return steps;
}

TEST(undo_takes_back_all_that_random_hands_have_done)
{
    static const char *const examples[] = {"ferry-terminal", "border-crossing", "town", "staffing",
                                           "wolf-sheep"};
    static const char faulty[] = "[template lane]\nentry = booth\nmean = 2\n"
                                 "[queue lane.booth]\nservice = mean\n[subnet north]\nof = lane\n"
                                 "[queu odd]\nstray\n[set]\nnorth.booth.servers = 2\n";
    char folder[PATH_MAX], path[2 * PATH_MAX];
    assert_true(examples_folder(folder));
    int steps = fidget_and_undo(faulty, "faulty");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        snprintf(path, sizeof path, "%s/%s.ini", folder, examples[i]);
        steps += fidget_and_undo(read_file(path, 1), examples[i]);
    }
    assert_true(steps > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(undo_takes_back_all_that_random_hands_have_done)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
