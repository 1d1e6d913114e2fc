/* The release that these headers belong to. */
#ifndef THRONG_VERSION_H
#define THRONG_VERSION_H

#define THRONG_VERSION_MAJOR 0
#define THRONG_VERSION_MINOR 1
#define THRONG_VERSION_PATCH 0
#define THRONG_VERSION "0.1.0"

/* Rises with any change that programs and plugins must be compiled anew for. */
#define THRONG_ABI 0

#endif
