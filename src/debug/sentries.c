/* Keeps each expression's inputs as they were when it was last evaluated. */
#include "debug/sentries.h"

#include "base/shortage.h"
#include "debug/refusal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SENTRIES = 1000 };

const char *const sentry_kind_names[] = {
    [SENTRY_BREAK] = "break", [SENTRY_WATCH] = "watch", [SENTRY_DISPLAY] = "display"};

static bool differs(double one, double other)
{
    return one != other && !(isnan(one) && isnan(other));
}

static bool is_true(double value)
{
    return value != 0 && !isnan(value);
}

static bool inputs_have_changed(sentry *post)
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

static void test(sentry *post)
{
    post->hit = false;
    if (!post->expression || !inputs_have_changed(post))
        return;
    post->evaluations++;
    const double value = condition_reading(post->expression);
    if (!differs(value, post->value))
        return;
    post->hit = post->kind == SENTRY_WATCH || (is_true(value) && !is_true(post->value));
    post->earlier = post->value;
    post->value = value;
}

static bool compile(sentry *post, throng_model *model, throng_error *error)
{
    const char *origin = sentry_kind_names[post->kind];
    post->expression = post->kind == SENTRY_BREAK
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

static void settle(sentry *post)
{
    inputs_have_changed(post);
    post->value = condition_reading(post->expression);
    post->hit = false;
}

static void release(sentry *post)
{
    free(post->text);
    free(post->inputs);
}

const sentry *sentries_add(sentries *posts, sentry_kind kind, const char *text, throng_model *model,
                           throng_error *error)
{
    sentry post = {kind, posts->numbered + 1, .text = strdup(text)};
    if (posts->all.count == MOST_SENTRIES)
        REFUSE(error, "there are %d already\n  `delete` some", MOST_SENTRIES);
    else if (!post.text || !ARRAY_RESERVE(posts->all, posts->all.count + 1))
        shortage_give_cause(error);
    else if (compile(&post, model, error)) {
        settle(&post);
        post.stale = kind == SENTRY_BREAK;
        post.value = post.stale ? 0 : post.value;
        posts->numbered++;
        posts->all.items[posts->all.count] = post;
        return &posts->all.items[posts->all.count++];
    }
    release(&post);
    return NULL;
}

bool sentries_remove(sentries *posts, int number)
{
    const size_t count = posts->all.count;
    posts->all.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (number == 0 || posts->all.items[i].number == number)
            release(&posts->all.items[i]);
        else
            posts->all.items[posts->all.count++] = posts->all.items[i];
    }
    return number == 0 || posts->all.count < count;
}

bool sentries_move(sentries *posts, throng_model *model)
{
    bool had_memory = true;
    for (size_t i = 0; i < posts->all.count; i++) {
        sentry *post = &posts->all.items[i];
        throng_error error = {0};
        if (compile(post, model, &error))
            settle(post);
        had_memory &= error.status != THRONG_SYSTEM_FAILURE;
    }
    return had_memory;
}

bool sentries_test(sentries *posts)
{
    bool any = false;
    for (size_t i = 0; i < posts->all.count; i++) {
        sentry *post = &posts->all.items[i];
        if (post->kind != SENTRY_DISPLAY)
            test(post);
        any |= post->hit;
    }
    return any;
}

void sentries_free(sentries *posts)
{
    sentries_remove(posts, 0);
    free(posts->all.items);
}
