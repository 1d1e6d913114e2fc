/* Undoes what a parent process, or the program that calls throng_main, may have left awry. */
#ifndef CLI_INHERITANCE_H
#define CLI_INHERITANCE_H

/* Before any file is opened or thread started. */
void inheritance_settle(void);

#endif
