/* The reference page, docs/reference.md. */
#ifndef CLI_REFERENCE_H
#define CLI_REFERENCE_H

/* As Markdown, on standard output. */
void reference_print(void);

#endif
