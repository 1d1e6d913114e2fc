/* Hash tables, against a plain array. */
#include "base/hash_table.h"
#include "support/testing.h"
#include "throng/random.h"

#include <stdlib.h>

typedef struct {
    hash_key key;
    uint64_t owner, spare;
} entry;

typedef HASH_TABLE_OF(entry) entries;

static size_t count_of(const entries *table, uint64_t key)
{
    size_t count = 0;
    for (const entry *each = HASH_FIND(*table, key); each; each = HASH_FIND_NEXT(*table, each)) {
        assert_int_equal(each->owner, key);
        count++;
    }
    return count;
}

/* Few keys make long runs that wrap round the end, and many make the table grow. */
static void churn(uint64_t keys)
{
    size_t *held = calloc(keys, sizeof *held), total = 0;
    assert_non_null(held);
    entries table = {0};
    throng_stream stream = throng_stream_from(keys);
    for (int step = 0; step < 20000; step++) {
        const uint64_t key = throng_draw_below(&stream, keys);
        assert_int_equal(count_of(&table, key), held[key]);
        if (throng_draw_below(&stream, 4) < held[key]) {
            HASH_REMOVE(table, HASH_FIND(table, key));
            held[key]--;
            total--;
        } else {
            entry *added = HASH_ADD(table, key);
            assert_int_equal(added->owner | added->spare, 0);
            *added = (entry){added->key, key, UINT64_MAX};
            held[key]++;
            total++;
        }
        assert_int_equal(table.any.count, total);
    }
    free(table.slots);
    free(held);
}

TEST(a_table_holds_each_key_as_often_as_it_was_added_and_not_removed)
{
    for (uint64_t keys = 1; keys < 3000; keys += 1 + keys / 3)
        churn(keys);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_holds_each_key_as_often_as_it_was_added_and_not_removed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
