/* A file of checked blocks, which can be told cut short from damaged.
 *
 * It opens with a signature. Each block has a type (1 byte), a size (4), the CRC-32 of those (4),
 * its bytes, and the CRC-32 of the bytes of all blocks so far (4). Numbers are least significant
 * first.
 */
#ifndef EXPERIMENT_BLOCK_FILE_H
#define EXPERIMENT_BLOCK_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint8_t type;
    const uint8_t *bytes;
    size_t size;
} block;

/* It starts with a file, after whose signature it is placed, and else zeroed. */
typedef struct {
    FILE *file;
    uint32_t sum;
} block_writer;

/* Hands the block to the system, so that it outlives a crash of the program. Sets errno. */
bool block_write(block_writer *writer, block written);

/* It starts with the bytes that follow the signature. */
typedef struct {
    const uint8_t *next, *end;
    uint32_t sum;
} block_reader;

typedef enum { BLOCK_READ, BLOCKS_END, BLOCK_DAMAGED } block_reading;

/* What a crash leaves of a last block counts as the end. `next` stays at a block that is not read.
 */
block_reading block_read(block_reader *reader, block *read);

#endif
