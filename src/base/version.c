/* The release of the library, for programs that load it. */
#include "throng/base.h"

const char *throng_version(void)
{
    return THRONG_VERSION;
}
