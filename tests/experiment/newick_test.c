/* The tree that passes over the disk give, against one that is built in memory. */
#include "experiment/newick.h"
#include "support/testing.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MANY = 300000 }; /* several pages */

/* The caller frees it. */
static char *tree_of(const throng_birth *births, size_t count, int expected_errno)
{
    char *text = NULL;
    size_t size = 0;
    FILE *log = tmpfile(), *tree = open_memstream(&text, &size);
    assert_true(log && tree);
    assert_int_equal(fwrite(births, sizeof *births, count, log), count);
    assert_int_equal(fflush(log), 0);
    assert_int_equal(newick_write(tree, fileno(log), count, 10), expected_errno);
    fclose(tree);
    fclose(log);
    return text;
}

TEST(children_come_in_order_of_birth_with_the_time_since_their_parent)
{
    const throng_birth births[] = {{1, 0, 0}, {2, 1, 15}, {0xe, 0, 20}, {3, 1, 20}, {4, 2, 50}};
    char *text = tree_of(births, 5, 0);
    assert_string_equal(text, "(((x0000000000000004:3.5)x0000000000000002:1.5,x0000000000000003:2)"
                              "x0000000000000001:0,x000000000000000e:2)root;\n");
    free(text);
    text = tree_of(births, 0, 0);
    assert_string_equal(text, "root;\n");
    free(text);
    free(tree_of(births + 1, 4, EINVAL));
}

/* Node 0 is the root, and node i is born at time i. */
typedef struct {
    size_t eldest_child, next_sibling;
    throng_key key;
} family;

/* NOLINTNEXTLINE(misc-no-recursion): the plain way, on a shallow tree */
static void put_children(FILE *text, const family *nodes, size_t parent)
{
    for (size_t each = nodes[parent].eldest_child; each; each = nodes[each].next_sibling) {
        putc(each == nodes[parent].eldest_child ? '(' : ',', text);
        put_children(text, nodes, each);
        fprintf(text, "x%016" PRIx64 ":%zu", nodes[each].key, each - parent);
    }
    if (nodes[parent].eldest_child)
        putc(')', text);
}

TEST(a_random_forest_is_what_recursion_gives)
{
    family *nodes = calloc(MANY + 1, sizeof *nodes);
    throng_birth *births = calloc(MANY, sizeof *births);
    assert_true(nodes && births);
    throng_stream stream = throng_stream_from(7);
    for (size_t i = 1; i <= MANY; i++)
        nodes[i].key = throng_draw_bits(&stream);
    for (size_t i = MANY; i > 0; i--) {
        const size_t gap = 1 + throng_draw_below(&stream, 20000), parent = gap < i ? i - gap : 0;
        births[i - 1] = (throng_birth){nodes[i].key, nodes[parent].key, (throng_time)i * 10};
        nodes[i].next_sibling = nodes[parent].eldest_child;
        nodes[parent].eldest_child = i;
    }
    char *expected = NULL, *text = tree_of(births, MANY, 0);
    size_t size = 0;
    FILE *plain = open_memstream(&expected, &size);
    put_children(plain, nodes, 0);
    fputs("root;\n", plain);
    fclose(plain);
    assert_true(strcmp(text, expected) == 0);
    free(text);
    free(expected);
    free(births);
    free(nodes);
}

TEST(a_single_line_of_descent_may_be_of_any_depth)
{
    throng_birth *births = calloc(MANY, sizeof *births);
    assert_non_null(births);
    for (size_t i = 0; i < MANY; i++)
        births[i] = (throng_birth){i + 1, i, (throng_time)(i + 1) * 10};
    char *text = tree_of(births, MANY, 0);
    assert_int_equal(strspn(text, "("), MANY);
    const char *at = text + MANY;
    for (size_t key = MANY; key > 0; key--) {
        char node[32];
        const size_t length = (size_t)snprintf(node, sizeof node, "x%016zx:1)", key);
        assert_memory_equal(at, node, length);
        at += length;
    }
    assert_string_equal(at, "root;\n");
    free(text);
    free(births);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_come_in_order_of_birth_with_the_time_since_their_parent),
        cmocka_unit_test(a_random_forest_is_what_recursion_gives),
        cmocka_unit_test(a_single_line_of_descent_may_be_of_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
