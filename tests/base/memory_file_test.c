/* A stream that gathers its bytes in memory. */
#include "base/memory_file.h"
#include "support/testing.h"

#include <stdlib.h>

TEST(what_was_written_is_text_after_each_flush_and_at_the_end)
{
    memory_file gathered;
    assert_true(memory_file_open(&gathered));
    assert_string_equal(gathered.bytes, "");
    fputs("desk", gathered.file);
    fflush(gathered.file);
    assert_string_equal(gathered.bytes, "desk");
    assert_int_equal(gathered.size, 4);
    fputs(", out", gathered.file);
    char *text = memory_file_take(&gathered);
    assert_string_equal(text, "desk, out");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_written_is_text_after_each_flush_and_at_the_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
