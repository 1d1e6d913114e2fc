/* Characters come as text and not as keys, so that `+` and `?` work on every layout. */
#include "screen/input_reader.h"

#include "base/array.h"

#include <SDL.h>

static const struct {
    SDL_Keycode theirs;
    int32_t ours;
} named_keys[] = {{SDLK_LEFT, KEY_LEFT},
                  {SDLK_RIGHT, KEY_RIGHT},
                  {SDLK_UP, KEY_UP},
                  {SDLK_DOWN, KEY_DOWN},
                  {SDLK_HOME, KEY_HOME},
                  {SDLK_END, KEY_END},
                  {SDLK_PAGEUP, KEY_PAGE_UP},
                  {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
                  {SDLK_BACKSPACE, KEY_BACKSPACE},
                  {SDLK_DELETE, KEY_DELETE},
                  {SDLK_TAB, KEY_TAB},
                  {SDLK_RETURN, KEY_ENTER},
                  {SDLK_KP_ENTER, KEY_ENTER},
                  {SDLK_ESCAPE, KEY_ESCAPE}};

/* Frees the text, which is SDL's. */
static input read_text(input_type type, char *text)
{
    const input read = input_with_text(type, text ? text : "");
    SDL_free(text);
    return read;
}

input input_read_clipboard(void)
{
    return read_text(INPUT_PASTE, SDL_GetClipboardText());
}

static input with_modifiers(input_type type, unsigned held)
{
    return (input){type, .shift = held & KMOD_SHIFT, .control = held & KMOD_CTRL,
                   .alt = held & KMOD_LALT};
}

/* On a layout without Latin letters, shortcuts are where a QWERTY keyboard has them. */
static int32_t shortcut_of(SDL_Keysym key)
{
    if (key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return 'a' + (int32_t)(key.scancode - SDL_SCANCODE_A);
    if (key.sym == SDLK_PLUS || key.sym == SDLK_EQUALS || key.sym == SDLK_KP_PLUS)
        return '+';
    if (key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS)
        return '-';
    const bool is_plain =
        (key.sym >= SDLK_a && key.sym <= SDLK_z) || (key.sym >= SDLK_0 && key.sym <= SDLK_9);
    return is_plain ? key.sym : 0;
}

static input read_key(const SDL_KeyboardEvent *key)
{
    const SDL_Keycode code = key->keysym.sym;
    input read = with_modifiers(INPUT_KEY, key->keysym.mod);
    read.repeated = key->repeat;
    if (read.control)
        read.key = shortcut_of(key->keysym);
    if (read.key == 'v' || (read.shift && code == SDLK_INSERT))
        return input_read_clipboard();
    if (code >= SDLK_F1 && code <= SDLK_F12)
        read.key = KEY_HELP + (code - SDLK_F1);
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].theirs == code)
            read.key = named_keys[i].ours;
    read.type = read.key ? INPUT_KEY : INPUT_NONE;
    return read;
}

static input at_pointer(const input_reader *reader, input_type type)
{
    input read = with_modifiers(type, SDL_GetModState());
    read.at = reader->pointer;
    return read;
}

static void move_to(input_reader *reader, int x, int y)
{
    reader->pointer = (point){x * reader->pixels_in_point, y * reader->pixels_in_point};
}

static input read_button(input_reader *reader, const SDL_MouseButtonEvent *event)
{
    static const input_type types[][2] = {
        [SDL_BUTTON_LEFT] = {INPUT_PRESS, INPUT_RELEASE},
        [SDL_BUTTON_MIDDLE] = {INPUT_MIDDLE_PRESS, INPUT_MIDDLE_RELEASE},
        [SDL_BUTTON_RIGHT] = {INPUT_RIGHT_PRESS, INPUT_RIGHT_RELEASE}};
    if (event->button >= COUNT_OF(types))
        return (input){0};
    move_to(reader, event->x, event->y);
    input read = at_pointer(reader, types[event->button][event->type == SDL_MOUSEBUTTONUP]);
    read.clicks = event->clicks;
    return read;
}

input input_read(input_reader *reader, const SDL_Event *event)
{
    input read = {0};
    switch (event->type) {
    case SDL_KEYDOWN:
        reader->repeating = event->key.repeat;
        return read_key(&event->key);
    case SDL_TEXTINPUT:
        read = input_with_text(INPUT_TEXT, event->text.text);
        read.repeated = reader->repeating;
        return read;
    case SDL_TEXTEDITING:
        return input_with_text(INPUT_COMPOSE, event->edit.text);
    case SDL_TEXTEDITING_EXT:
        return read_text(INPUT_COMPOSE, event->editExt.text);
    case SDL_DROPFILE:
        return read_text(INPUT_DROP, event->drop.file);
    case SDL_DROPTEXT:
        return read_text(INPUT_PASTE, event->drop.file);
    case SDL_MOUSEMOTION:
        move_to(reader, event->motion.x, event->motion.y);
        return at_pointer(reader, INPUT_MOVE);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return read_button(reader, &event->button);
    case SDL_MOUSEWHEEL:
        read = at_pointer(reader, INPUT_WHEEL);
        read.turns = event->wheel.preciseY;
        read.sideways = event->wheel.preciseX;
        return read;
    case SDL_WINDOWEVENT:
        read.type = event->window.event == SDL_WINDOWEVENT_LEAVE ? INPUT_LEAVE : INPUT_NONE;
        return read;
    default:
        return read;
    }
}
