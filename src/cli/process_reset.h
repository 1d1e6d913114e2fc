/* Undoes what a parent process, or the program that calls throng_main, may have left awry. */
#ifndef CLI_PROCESS_RESET_H
#define CLI_PROCESS_RESET_H

/* Before any file is opened or thread started. */
void process_reset(void);

#endif
