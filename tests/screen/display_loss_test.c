/* SDL on an X server, where another client comes and goes. */
#include "screen/display_loss.h"
#include "screen/input_reader.h"
#include "support/display.h"
#include "support/testing.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <dlfcn.h>

static void *xlib;
#define XLIB(name) (__extension__(__typeof__(name) *) dlsym(xlib, #name))

static void pump(void *handle)
{
    SDL_PumpEvents();
    SDL_UpdateWindowSurface(handle);
}

TEST(a_client_that_asks_for_the_clipboard_and_leaves_does_not_close_the_window)
{
    display screen = display_open(64, 64);
    SDL_setenv("DISPLAY", strchr(screen.variable, ':'), true);
    SDL_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(SDL_VideoInit("x11"), 0);
    SDL_Window *handle = SDL_CreateWindow("", 0, 0, 32, 32, 0);
    assert_non_null(SDL_GetWindowSurface(handle));
    assert_true(display_loss_watch(handle) >= 0);
    SDL_SetClipboardText("copied");
    assert_true(display_loss_guard(pump, handle));

    xlib = dlopen("libX11.so.6", RTLD_LAZY);
    Display *other = XLIB(XOpenDisplay)(NULL);
    const Window asker =
        XLIB(XCreateSimpleWindow)(other, DefaultRootWindow(other), 0, 0, 1, 1, 0, 0, 0);
    const Atom clipboard = XLIB(XInternAtom)(other, "CLIPBOARD", False);
    const Atom targets = XLIB(XInternAtom)(other, "TARGETS", False);
    XLIB(XConvertSelection)(other, clipboard, targets, targets, asker, CurrentTime);
    XLIB(XDestroyWindow)(other, asker);
    XLIB(XCloseDisplay)(other);
    for (int round = 0; round < 2; round++)
        assert_true(display_loss_guard(pump, handle));

    display_loss_unwatch();
    SDL_Quit();
    SDL_VideoQuit();
    display_close(&screen);
}

TEST(a_long_phrase_is_whole_while_it_is_being_composed)
{
    static const char PHRASE[] = "まちぎょうれつのながさとまちじかん";
    const SDL_Event event = {.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(PHRASE)}};
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the reader frees the text */
    const input read = input_read(&(input_reader){0}, &event);
    assert_int_equal(read.type, INPUT_COMPOSE);
    assert_string_equal(input_text(&read), PHRASE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_asks_for_the_clipboard_and_leaves_does_not_close_the_window),
        cmocka_unit_test(a_long_phrase_is_whole_while_it_is_being_composed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
