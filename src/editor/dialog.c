/* A card in the middle of the window, with its buttons at the foot. */
#include "editor/dialog.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double padding = 22, title_height = 40, question_width = 520, least_button = 92;

box dialog_frame(ui *face, box window, point size, const char *title)
{
    box card = box_around(box_centre(window), fmin(size.x, window.width - 24),
                          fmin(size.y, window.height - 24));
    card.x = round(card.x);
    card.y = round(card.y);
    if (face->drawing) {
        canvas_tint(face->with.cr, 0, 0.55);
        cairo_rectangle(face->with.cr, window.x, window.y, window.width, window.height);
        cairo_fill(face->with.cr);
    }
    ui_fill(face, box_inset(card, -1, -1), 11, COLOUR_RULE);
    ui_fill(face, card, 10, COLOUR_PANEL);
    box room = box_inset(card, padding, padding - 4);
    ui_text(face, box_cut_top(&room, title_height - 10, 10),
            (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT}, title);
    return room;
}

bool dialog_button(ui *face, box *row, button def, int32_t key)
{
    const double width = fmax(least_button, text_width(face->with, FONT_BODY, def.label) + 28);
    const bool typed = face->event.type == INPUT_TEXT && !face->event.repeated &&
                       tolower((unsigned char)face->event.text[0]) == key;
    return ui_button(face, box_cut_right(row, width, 8), def) || typed ||
           (key >= KEY_LEFT && !face->event.repeated && ui_take_key(face, key));
}

double paragraph_height(ui *face, double width, const char *text)
{
    const box clip = face->clip;
    box column = {.width = width, .height = 1e9};
    face->clip = (box){-2, -2, 0, 0};
    ui_paragraph(face, &column, COLOUR_TEXT, text);
    face->clip = clip;
    return column.y;
}

int question_run(ui *face, box window, const question *asked)
{
    const double height = paragraph_height(face, question_width - 2 * padding, asked->text) +
                          2 * padding + title_height + DIALOG_BUTTON_HEIGHT + 6;
    box room = dialog_frame(face, window, (point){question_width, height}, asked->title);
    box row = box_cut_bottom(&room, DIALOG_BUTTON_HEIGHT, 0);
    ui_paragraph(face, &room, COLOUR_TEXT, asked->text);
    int given = NO_ANSWER;
    for (int i = 0; i < MAX_ANSWERS && asked->answers[i].label; i++) {
        const answer *each = &asked->answers[i];
        const button def = {each->label, .keycap = each->keycap, .lit = each->key == KEY_ENTER};
        if (dialog_button(face, &row, def, each->key))
            given = i;
    }
    return given;
}

void message_in_prose(char *into, size_t size, const char *message)
{
    static const char program[] = "throng: ";
    if (strncmp(message, program, strlen(program)) == 0)
        message += strlen(program);
    const int length = (int)strcspn(message, "\n");
    const char *cure = message + length + strspn(message + length, "\n ");
    snprintf(into, size, "%.*s%s%s", length, message, *cure ? "\n" : "", cure);
    char *second = strchr(into, '\n');
    if (second)
        second[1] = (char)toupper((unsigned char)second[1]);
    /* A name keeps its spelling. */
    if (strcspn(into, " ,\n") == strcspn(into, " ,\n._:0123456789"))
        into[0] = (char)toupper((unsigned char)into[0]);
}
