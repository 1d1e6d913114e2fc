/* Small models for the tests of drawing and of the window. */
#ifndef DRAW_MODELS_H
#define DRAW_MODELS_H

/* From time 3, `first` is blocked with both its places taken, and `second` is busy for ever. */
#define JAM                                                                                        \
    "[source door]\ninterval = 0.5\nto = first\n"                                                  \
    "[queue first]\ncapacity = 2\nservice = 0.6\nto = second\n"                                    \
    "[queue second]\ncapacity = 0\nservice = 1000000\nto = exit\n"                                 \
    "[sink exit]\n"

#define SHOP                                                                                       \
    "[source street]\ninterval = exponential(0.1)\nto = till\n"                                    \
    "[queue till]\ncapacity = 3\nservice = exponential(0.08)\nto = till: 0.2, home: 0.8\n"         \
    "[sink home]\n"

#define PASTURE                                                                                    \
    "[grid]\nwidth = 24\nheight = 16\n"                                                            \
    "[field grass]\nripe_at = integer(0, 3)\nregrow = 4\n"                                         \
    "[species sheep]\ncount = 30\nenergy = 8\ncost = 1\neats = grass\ngain = 2\nbirth = 0.1\n"

#endif
