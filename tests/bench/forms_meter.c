/* Measures what an input to the builder's forms and its frame cost the thread that draws, in a
 * model of 2,000 queues, sound and then with a fault in each. It needs no display. Run it in an
 * empty folder. */
#include "editor/drafting.h"

enum { QUEUES = 2000, REPEATS = 10 };

static drafting at;

static void write_model(const char *service)
{
    FILE *out = fopen("queues.ini", "w");
    drafting_require(out, "cannot write", "queues.ini");
    fprintf(out, "[run]\nuntil = 9\n[source door]\ninterval = 1\nto = q0\nposition = -20, 0\n");
    for (int i = 0; i < QUEUES; i++)
        fprintf(out, "[queue q%d]\nservice = %s\nto = q%d\nposition = %d, %d\n", i, service, i + 1,
                20 * (i % 45), 20 * (i / 45));
    fprintf(out, "[sink q%d]\nposition = -20, 20\n", QUEUES);
    drafting_require(fclose(out) == 0, "cannot write", "queues.ini");
}

/* Each repeat types the text and then presses the key, if there is one, with a frame after each.
 * For a # at its end it types another number each time. */
static void measure(const char *what, const char *text, int32_t key)
{
    const double before = thread_milliseconds();
    for (int i = 0; i < REPEATS; i++) {
        char typed[16];
        snprintf(typed, sizeof typed, "%.*s%.*d", (int)strcspn(text, "#"), text, 0,
                 strchr(text, '#') ? i + 1 : 0);
        type(&at, typed);
        draw_frame(&at);
        if (key)
            press(&at, key);
        draw_frame(&at);
    }
    printf("  %-28s %6.1f ms\n", what,
           (thread_milliseconds() - before) / REPEATS / (!!*text + !!key));
}

static void measure_all(const char *service)
{
    write_model(service);
    printf("service = %s\n", service);
    drafting_begin(&at, "queues.ini");
    await_verdict(&at);
    press(&at, '3');
    press(&at, 'f');
    measure("search", "q", KEY_BACKSPACE);
    type(&at, "queue");
    press(&at, KEY_ENTER);
    measure("select the next", "", KEY_DOWN);
    press(&at, KEY_F2);
    measure("rename", "n#", KEY_ENTER);
    press(&at, KEY_TAB);
    press(&at, KEY_END);
    type(&at, "+");
    measure("type, check and preview", "1", 0);
    measure("complete a name", "+q", KEY_BACKSPACE);
    press(&at, KEY_ESCAPE);
    click_at(&at, box_centre(pixels_of_zone(&at, ZONE_MIDDLE)));
    measure("change a cell of the matrix", "1", KEY_ENTER);
    click_at(&at, box_centre(pixels_of_zone(&at, ZONE_TREE)));
    press(&at, 'a');
    press(&at, KEY_TAB);
    measure("change all queues", "#", KEY_ENTER);
    press(&at, 's');
    drafting_end(&at);
}

int main(void)
{
    measure_all("exponential(0.5)");
    measure_all("unknown");
    return 0;
}
