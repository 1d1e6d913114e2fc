/* The stock program, which has no kinds but the built-in ones and those of plugins. */
#include "throng/plugin.h"

int main(int argc, char **argv)
{
    return throng_main(argc, argv, NULL);
}
