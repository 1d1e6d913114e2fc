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
                  {SDLK_ESCAPE, KEY_ESCAPE},
                  {SDLK_F1, KEY_HELP}};

static input read_clipboard(void)
{
    input pasted = {.type = INPUT_PASTE};
    char *text = SDL_GetClipboardText();
    SDL_utf8strlcpy(pasted.text, text ? text : "", sizeof pasted.text);
    SDL_free(text);
    return pasted;
}

static input read_key(const SDL_KeyboardEvent *key)
{
    const SDL_Keycode code = key->keysym.sym;
    input read = {.shift = key->keysym.mod & KMOD_SHIFT,
                  .control = key->keysym.mod & KMOD_CTRL,
                  .repeated = key->repeat};
    if ((read.control && code == SDLK_v) || (read.shift && code == SDLK_INSERT))
        return read_clipboard();
    if (read.control && code >= SDLK_a && code <= SDLK_z)
        read.key = code;
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].theirs == code)
            read.key = named_keys[i].ours;
    read.type = read.key ? INPUT_KEY : INPUT_NONE;
    return read;
}

static input at_pointer(input_reader *reader, input_type type, int x, int y)
{
    reader->pointer = (point){x * reader->pixels_in_point, y * reader->pixels_in_point};
    return (input){type, reader->pointer, .shift = SDL_GetModState() & KMOD_SHIFT};
}

input input_read(input_reader *reader, const SDL_Event *event)
{
    input read = {0};
    switch (event->type) {
    case SDL_KEYDOWN:
        reader->repeating = event->key.repeat;
        return read_key(&event->key);
    case SDL_TEXTINPUT:
        read = (input){INPUT_TEXT, .repeated = reader->repeating};
        SDL_utf8strlcpy(read.text, event->text.text, sizeof read.text);
        return read;
    case SDL_MOUSEMOTION:
        return at_pointer(reader, INPUT_MOVE, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            read =
                at_pointer(reader, event->type == SDL_MOUSEBUTTONUP ? INPUT_RELEASE : INPUT_PRESS,
                           event->button.x, event->button.y);
        read.clicks = event->button.clicks;
        return read;
    case SDL_MOUSEWHEEL:
        return (input){INPUT_WHEEL, reader->pointer, .turns = event->wheel.preciseY};
    case SDL_WINDOWEVENT:
        read.type = event->window.event == SDL_WINDOWEVENT_LEAVE ? INPUT_LEAVE : INPUT_NONE;
        return read;
    default:
        return read;
    }
}
