/* Colours as readers with and without colour blindness see them. */
#ifndef DRAW_VISION_H
#define DRAW_VISION_H

#include "base/array.h"
#include "draw/canvas.h"

#include <math.h>

/* On linear red, green and blue: full vision, then Machado's protanopia, deuteranopia and
 * tritanopia. */
static const double visions[][3][3] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                       {{0.152286, 1.052583, -0.204868},
                                        {0.114503, 0.786281, 0.099216},
                                        {-0.003882, -0.048116, 1.051998}},
                                       {{0.367322, 0.860646, -0.227968},
                                        {0.280085, 0.672501, 0.047413},
                                        {-0.011820, 0.042940, 0.968881}},
                                       {{1.255528, -0.076749, -0.178779},
                                        {-0.078411, 0.930809, 0.147602},
                                        {0.004733, 0.691367, 0.303900}}};
/* From sRGB to XYZ, as shares of white. */
static const double to_xyz[3][3] = {
    {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};

typedef struct {
    double of[3];
} triple;

static inline triple transformed(const double matrix[3][3], triple in)
{
    triple out;
    for (int i = 0; i < 3; i++)
        out.of[i] = fmax(0, fmin(1, matrix[i][0] * in.of[0] + matrix[i][1] * in.of[1] +
                                        matrix[i][2] * in.of[2]));
    return out;
}

/* In CIELAB, for colours that are not near black. */
static inline triple seen_as(rgb colour, size_t vision)
{
    triple linear;
    for (int i = 0; i < 3; i++)
        linear.of[i] = pow(((colour >> (16 - 8 * i) & 0xff) / 255.0 + 0.055) / 1.055, 2.4);
    const triple xyz = transformed(to_xyz, transformed(visions[vision], linear));
    const double x = cbrt(xyz.of[0]), y = cbrt(xyz.of[1]), z = cbrt(xyz.of[2]);
    return (triple){{116 * y - 16, 500 * (x - y), 200 * (y - z)}};
}

static inline double seen_apart(rgb one, rgb other, size_t vision)
{
    const triple a = seen_as(one, vision), b = seen_as(other, vision);
    return hypot(a.of[0] - b.of[0], hypot(a.of[1] - b.of[1], a.of[2] - b.of[2]));
}

#endif
