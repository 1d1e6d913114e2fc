/* Boost.Context's fcontext, whose functions have C linkage but only a C++ header. */
#include "base/context.h"

#include "base/sanitizer.h"

#if THREAD_SANITIZED
#include <sanitizer/tsan_interface.h>
#endif

typedef struct {
    void *left; /* where the stack that jumped here resumes */
    void *data;
} transfer;

void *make_fcontext(void *top, size_t size, void (*entry)(transfer));
transfer jump_fcontext(void *to, void *data);

static context *arrive(transfer jump, void *fake_stack)
{
    context *own = jump.data;
    own->came_from->resume_at = jump.left;
#if ADDRESS_SANITIZED
    __sanitizer_finish_switch_fiber(fake_stack, &own->came_from->stack, &own->came_from->size);
#else
    (void)fake_stack;
#endif
    return own;
}

static void begin(transfer jump)
{
    context *own = arrive(jump, NULL);
    own->body(own);
}

void context_open(context *fresh, char *stack, size_t size, void (*body)(context *own))
{
    UNPOISON(stack, size);
    *fresh = (context){.resume_at = make_fcontext(stack + size, size, begin),
                       .body = body,
                       .stack = stack,
                       .size = size};
#if THREAD_SANITIZED
    fresh->thread_sanitizer = __tsan_create_fiber(0);
#endif
}

void context_close(context *spent)
{
    UNPOISON(spent->stack, spent->size);
#if THREAD_SANITIZED
    __tsan_destroy_fiber(spent->thread_sanitizer);
#else
    (void)spent;
#endif
}

void context_switch(context *from, context *to)
{
    void *fake_stack = NULL;
    to->came_from = from;
#if ADDRESS_SANITIZED
    __sanitizer_start_switch_fiber(&fake_stack, to->stack, to->size);
#endif
#if THREAD_SANITIZED
    from->thread_sanitizer = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to->thread_sanitizer, 0);
#endif
    const transfer jump = jump_fcontext(to->resume_at, to);
    arrive(jump, fake_stack);
}
