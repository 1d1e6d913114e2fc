/* Switching between stacks on one thread, in a way that the sanitizers can follow. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include <stddef.h>

/* A zeroed one stands for the stack that first switches away from it. */
typedef struct context {
    void *resume_at;
    void (*body)(struct context *own);
    struct context *came_from;

    const void *stack;
    size_t size;
    void *thread_sanitizer;
} context;

/* Its body begins when it is first switched to, and must never return. */
void context_open(context *fresh, char *stack, size_t size, void (*body)(context *own));
void context_close(context *spent);
void context_switch(context *from, context *to);

#endif
