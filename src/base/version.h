/* The release that results and `--version` name. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define THRONG_VERSION "0.1.0"

#endif
