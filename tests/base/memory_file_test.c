/* A stream that gathers its bytes in memory. */
#include "base/memory_file.h"
#include "support/testing.h"

#include <stdlib.h>

TEST(ftell_counts_what_was_written_whether_or_not_it_was_flushed)
{
    memory_file gathered;
    assert_true(memory_file_open(&gathered));
    assert_int_equal(ftell(gathered.file), 0);
    fputs("desk", gathered.file);
    assert_int_equal(ftell(gathered.file), 4);
    fflush(gathered.file);
    fputs(", out", gathered.file);
    assert_int_equal(ftell(gathered.file), 9);
    char *text = memory_file_take(&gathered);
    assert_string_equal(text, "desk, out");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ftell_counts_what_was_written_whether_or_not_it_was_flushed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
