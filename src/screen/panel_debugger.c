/* The debugger's panel: a line for any command, and the latest answers, the newest first. */
#include "base/array.h"
#include "screen/panels.h"

static const char *const questions[][2] = {{"Events", "events"},
                                           {"Agents", "agents"},
                                           {"Waits", "waits"},
                                           {"Breaks", "breaks"},
                                           {"Help", "help"}};

static size_t kept_of(const debug_news *news)
{
    return news->answers < EXCHANGES_KEPT ? news->answers : EXCHANGES_KEPT;
}

/* 1 is the newest. */
static const exchange *exchange_ago(const debug_news *news, size_t ago)
{
    return &news->latest[(news->answers - ago) % EXCHANGES_KEPT];
}

static void recall(debugger_panel *own, ui *face, const debug_news *news)
{
    if (face->focused != &own->command)
        return;
    if (ui_take_key(face, KEY_UP))
        own->recalled += own->recalled < kept_of(news);
    else if (ui_take_key(face, KEY_DOWN))
        own->recalled -= own->recalled > 0;
    else
        return;
    editor_set(&own->command.line, own->recalled ? exchange_ago(news, own->recalled)->line : "");
}

static void show_exchange(ui *face, box *column, const exchange *said, bool is_newest)
{
    ui_text(face, box_cut_top(column, 20, 0), (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_LEFT},
            said->line);
    ui_paragraph(face, column,
                 said->refused ? COLOUR_TROUBLE
                 : is_newest   ? COLOUR_TEXT
                               : COLOUR_MUTED,
                 said->answer);
}

void debugger_panel_run(debugger_panel *own, ui *face, console *desk, box *column)
{
    debug_link *link = desk->run->options->debugged;
    const debug_news *news = &desk->debugging;
    const button field = {"break, watch, print, set, goto…", "command",
                          .hint = "Any command; Enter comes here, and Up recalls an earlier one"};
    recall(own, face, news);
    if (ui_field(face, box_cut_top(column, 28, 6), &own->command, field) == FIELD_ENTERED) {
        debug_link_post(link, own->command.line.text);
        editor_set(&own->command.line, "");
        own->recalled = 0;
        ui_focus(face, NULL);
    }
    box row = box_cut_top(column, 26, 10);
    const size_t count = COUNT_OF(questions);
    const double width = (row.width + 3) / (double)count - 3;
    for (size_t i = 0; i < count; i++)
        if (ui_button(face, box_cut_left(&row, width, 3),
                      (button){questions[i][0], .name = questions[i][1]}))
            debug_link_post(link, questions[i][1]);

    for (size_t ago = 1; ago <= kept_of(news); ago++)
        show_exchange(face, column, exchange_ago(news, ago), ago == 1);
    if (news->answers == 0)
        ui_paragraph(face, column, COLOUR_MUTED,
                     "Enter goes to the line above. Try:\n"
                     "break now > 10\nwatch NAME.METRIC\nprint NAME.METRIC\nset NAME.KEY = VALUE");
}
