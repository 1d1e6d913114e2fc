/* The locks of one word, on threads of the test's own. */
#include "base/futex.h"
#include "support/testing.h"

#include <pthread.h>
#include <unistd.h>

enum { THREADS = 40, ROUNDS = 50, TICKET = 1 << 16 };

typedef struct {
    void (*lock)(uint32_t *word), (*unlock)(uint32_t *word);
    uint32_t word;
    int served, order[THREADS * ROUNDS];
} counter;

typedef struct {
    counter *at;
    int number, rounds;
    pthread_t thread;
} customer;

static void *visit(void *argument)
{
    const customer *me = argument;
    for (int round = 0; round < me->rounds; round++) {
        me->at->lock(&me->at->word);
        const int place = me->at->served;
        if (round == 0)
            usleep(50); /* so that others do come while it is held */
        me->at->order[place] = me->number;
        me->at->served = place + 1;
        me->at->unlock(&me->at->word);
    }
    return NULL;
}

static void send(customer *who, counter *at, int number, int rounds)
{
    *who = (customer){.at = at, .number = number, .rounds = rounds};
    assert_int_equal(pthread_create(&who->thread, NULL, visit, who), 0);
}

TEST(each_kind_lets_in_one_at_a_time)
{
    static counter counters[] = {{.lock = word_lock, .unlock = word_unlock},
                                 {.lock = word_lock_without_spinning, .unlock = word_unlock},
                                 {.lock = ticket_lock, .unlock = ticket_unlock}};
    for (counter *at = counters; at < counters + 3; at++) {
        customer all[THREADS];
        for (int i = 0; i < THREADS; i++)
            send(&all[i], at, i, ROUNDS);
        for (int i = 0; i < THREADS; i++)
            pthread_join(all[i].thread, NULL);
        assert_int_equal(at->served, THREADS * ROUNDS);
        assert_false(word_is_held(&at->word));
        at->lock(&at->word);
        assert_true(word_is_held(&at->word));
    }
}

/* There are more waiters than bits to listen on, and the tickets run out among them. */
TEST(a_fair_lock_serves_in_the_order_of_coming)
{
    const uint32_t first = TICKET - THREADS / 2;
    static counter at = {.lock = ticket_lock, .unlock = ticket_unlock};
    at.word = first * TICKET + first;
    customer all[THREADS];
    ticket_lock(&at.word);
    for (int i = 0; i < THREADS; i++) {
        const uint32_t before = __atomic_load_n(&at.word, __ATOMIC_RELAXED);
        send(&all[i], &at, i, 1);
        while (__atomic_load_n(&at.word, __ATOMIC_RELAXED) == before)
            usleep(50);
    }
    ticket_unlock(&at.word);
    for (int i = 0; i < THREADS; i++)
        pthread_join(all[i].thread, NULL);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(at.order[i], i);
    assert_false(word_is_held(&at.word));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_lets_in_one_at_a_time),
        cmocka_unit_test(a_fair_lock_serves_in_the_order_of_coming),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
