/* Snapshots as SVG and PDF, read back by other programs. */
#include "models.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AWKWARD "<b>&amp;\"q\" 'r'.ini"

static void write_awkward_model(void)
{
    write_file(AWKWARD, "[run]\nuntil = 9\n[source office]\ninterval = 2\nto = Касса\n"
                        "[queue Касса]\nservice = 1\nto = έξοδος\n[sink έξοδος]\n");
}

static void assert_has_the_names(const char *text)
{
    assert_contains(text, AWKWARD);
    assert_contains(text, "office"); /* which has a ligature */
    assert_contains(text, "Касса");
    assert_contains(text, "έξοδος");
}

TEST(an_svg_is_sound_xml_whose_names_are_text)
{
    write_awkward_model();
    assert_status(RUN("run", AWKWARD, "--snapshot", "a.SVG"), 0);
    assert_has_the_names(output_of("xmllint --xpath 'string(/*)' a.SVG >said"));
    assert_null(strstr(read_file("a.SVG", 1), "<image"));
}

TEST(a_pdf_has_its_names_as_text)
{
    write_awkward_model();
    assert_status(RUN("run", AWKWARD, "--snapshot", "a.pdf"), 0);
    assert_has_the_names(output_of("pdftotext -enc UTF-8 a.pdf said"));
}

TEST(a_noncharacter_in_a_name_spoils_no_pdf)
{
    write_file("odd\xef\xb7\x90.ini", BANK);
    assert_status(RUN("run", "odd\xef\xb7\x90.ini", "--snapshot", "a.pdf"), 0);
    assert_contains(output_of("pdftotext -enc UTF-8 a.pdf said"), "odd\xef\xbf\xbd.ini");
}

TEST(a_grid_wider_than_any_image_is_drawn_from_the_side)
{
    model_file("[run]\nuntil = 1\n[grid]\nwidth = 40000\nheight = 2\ndepth = 4\n"
               "[species krill]\ncount = 100\n");
    assert_status(RUN("run", "model.ini", "--snapshot", "a.png", "--viewpoint", "south"), 0);
    read_file("a.png", 10000);
}

TEST(a_failed_write_keeps_the_older_picture)
{
    static const char *const paths[] = {"a.svg", "a.pdf"};
    for (size_t i = 0; i < 2; i++) {
        write_file(paths[i], "older");
        const outcome *run = RUN_IN((surroundings){.file_size = 5000}, "run", model_file(MEADOW),
                                    "--snapshot", paths[i]);
        assert_status(run, 1);
        assert_contains(run->err, "File too large");
        assert_string_equal(read_file(paths[i], 1), "older");
    }
}

TEST(a_loop_that_cannot_be_solved_is_reported_and_drawn)
{
    write_file("loop.ini", "[run]\nuntil = 9\n[signal hen]\nvalue = egg * egg + 1\n"
                           "[signal egg]\nvalue = hen\n");
    const outcome *run = RUN("run", "loop.ini", "--snapshot", "a.svg", "--out", "results");
    assert_status(run, 2);
    assert_contains(run->err, "is not linear");
    assert_string_equal(run->out, "");
    assert_int_not_equal(access("results", F_OK), 0);
    const char *said = output_of("xmllint --xpath 'string(/*)' a.svg >said");
    assert_contains(said, "egg * egg + 1");
    assert_contains(said, "the algebraic loop through");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_svg_is_sound_xml_whose_names_are_text),
        PROGRAM_TEST(a_pdf_has_its_names_as_text),
        PROGRAM_TEST(a_noncharacter_in_a_name_spoils_no_pdf),
        PROGRAM_TEST(a_grid_wider_than_any_image_is_drawn_from_the_side),
        PROGRAM_TEST(a_loop_that_cannot_be_solved_is_reported_and_drawn),
        PROGRAM_TEST(a_failed_write_keeps_the_older_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
