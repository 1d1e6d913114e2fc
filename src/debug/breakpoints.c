/* Keeps each expression's inputs as they were when it was last evaluated. */
#include "debug/breakpoints.h"

#include "base/shortage.h"
#include "debug/refusal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BREAKPOINTS = 1000 };

const char *const breakpoint_kind_names[] = {[BREAKPOINT_WHEN_TRUE] = "break",
                                             [BREAKPOINT_ON_CHANGE] = "watch",
                                             [BREAKPOINT_DISPLAY] = "display"};

static bool differs(double one, double other)
{
    return one != other && !(isnan(one) && isnan(other));
}

static bool is_true(double value)
{
    return value != 0 && !isnan(value);
}

static bool inputs_have_changed(breakpoint *post)
{
    throng_sim *sim = throng_model_sim(post->expression->model);
    bool changed = post->stale || post->expression->root->reads_clock;
    double *input = post->inputs;
    for (const metric_mention *each = post->expression->mentions; each; each = each->next) {
        const double value = throng_metric_value(sim, each->metric);
        changed |= differs(value, *input);
        *input++ = value;
    }
    post->stale = false;
    return changed;
}

static void test(breakpoint *post)
{
    post->hit = false;
    if (!post->expression || !inputs_have_changed(post))
        return;
    post->evaluations++;
    const double value = condition_reading(post->expression);
    if (!differs(value, post->value))
        return;
    post->hit = post->kind == BREAKPOINT_ON_CHANGE || (is_true(value) && !is_true(post->value));
    post->earlier = post->value;
    post->value = value;
}

static bool compile(breakpoint *post, throng_model *model, throng_error *error)
{
    const char *origin = breakpoint_kind_names[post->kind];
    post->expression = post->kind == BREAKPOINT_WHEN_TRUE
                           ? throng_model_condition(model, origin, post->text, error)
                           : model_quantity(model, origin, post->text, error);
    if (!post->expression)
        return false;
    size_t count = 1;
    for (const metric_mention *each = post->expression->mentions; each; each = each->next)
        count++;
    free(post->inputs);
    post->inputs = calloc(count, sizeof *post->inputs);
    if (post->inputs)
        return true;
    post->expression = NULL;
    return shortage_give_cause(error);
}

static void settle(breakpoint *post)
{
    inputs_have_changed(post);
    post->value = condition_reading(post->expression);
    post->hit = false;
}

static void release(breakpoint *post)
{
    free(post->text);
    free(post->inputs);
}

const breakpoint *breakpoints_add(breakpoints *breaks, breakpoint_kind kind, const char *text,
                                  throng_model *model, throng_error *error)
{
    breakpoint post = {kind, breaks->numbered + 1, .text = strdup(text)};
    if (breaks->all.count == MOST_BREAKPOINTS)
        REFUSE(error, "there are %d already\n  `delete` some", MOST_BREAKPOINTS);
    else if (!post.text || !ARRAY_RESERVE(breaks->all, breaks->all.count + 1))
        shortage_give_cause(error);
    else if (compile(&post, model, error)) {
        settle(&post);
        post.stale = kind == BREAKPOINT_WHEN_TRUE;
        post.value = post.stale ? 0 : post.value;
        breaks->numbered++;
        breaks->all.items[breaks->all.count] = post;
        return &breaks->all.items[breaks->all.count++];
    }
    release(&post);
    return NULL;
}

bool breakpoints_remove(breakpoints *breaks, int number)
{
    const size_t count = breaks->all.count;
    breaks->all.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (number == 0 || breaks->all.items[i].number == number)
            release(&breaks->all.items[i]);
        else
            breaks->all.items[breaks->all.count++] = breaks->all.items[i];
    }
    return number == 0 || breaks->all.count < count;
}

bool breakpoints_move(breakpoints *breaks, throng_model *model)
{
    bool had_memory = true;
    for (size_t i = 0; i < breaks->all.count; i++) {
        breakpoint *post = &breaks->all.items[i];
        throng_error error = {0};
        if (compile(post, model, &error))
            settle(post);
        had_memory &= error.status != THRONG_SYSTEM_FAILURE;
    }
    return had_memory;
}

bool breakpoints_test(breakpoints *breaks)
{
    bool any = false;
    for (size_t i = 0; i < breaks->all.count; i++) {
        breakpoint *post = &breaks->all.items[i];
        if (post->kind != BREAKPOINT_DISPLAY)
            test(post);
        any |= post->hit;
    }
    return any;
}

void breakpoints_free(breakpoints *breaks)
{
    breakpoints_remove(breaks, 0);
    free(breaks->all.items);
}
