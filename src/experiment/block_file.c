/* Writing and checking blocks. */
#include "experiment/block_file.h"

#include <endian.h>
#include <errno.h>
#include <string.h>
#include <zlib.h>

enum { WORD = 4, HEAD = 1 + WORD, FRAME = HEAD + 2 * WORD };

static uint32_t sum_of(uint32_t so_far, const uint8_t *bytes, size_t size)
{
    return size ? (uint32_t)crc32_z(so_far, bytes, size) : so_far;
}

static void put_word(uint8_t *at, uint32_t word)
{
    const uint32_t little = htole32(word);
    memcpy(at, &little, WORD);
}

static uint32_t word_at(const uint8_t *at)
{
    uint32_t little = 0;
    memcpy(&little, at, WORD);
    return le32toh(little);
}

bool block_write(block_writer *writer, block written)
{
    if (written.size > UINT32_MAX) {
        errno = EFBIG;
        return false;
    }
    uint8_t frame[FRAME] = {written.type};
    put_word(frame + 1, (uint32_t)written.size);
    put_word(frame + HEAD, sum_of(0, frame, HEAD));
    writer->sum = sum_of(writer->sum, written.bytes, written.size);
    put_word(frame + HEAD + WORD, writer->sum);
    fwrite(frame, 1, HEAD + WORD, writer->file);
    if (written.size)
        fwrite(written.bytes, 1, written.size, writer->file);
    fwrite(frame + HEAD + WORD, 1, WORD, writer->file);
    return fflush(writer->file) == 0 && !ferror(writer->file);
}

block_reading block_read(block_reader *reader, block *read)
{
    const uint8_t *at = reader->next;
    const size_t left = (size_t)(reader->end - at);
    if (left < HEAD + WORD)
        return BLOCKS_END;
    if (word_at(at + HEAD) != sum_of(0, at, HEAD))
        return BLOCK_DAMAGED;
    *read = (block){at[0], at + HEAD + WORD, word_at(at + 1)};
    if (left < FRAME + read->size)
        return BLOCKS_END;
    const uint32_t sum = sum_of(reader->sum, read->bytes, read->size);
    if (word_at(read->bytes + read->size) != sum)
        return BLOCK_DAMAGED;
    reader->sum = sum;
    reader->next += FRAME + read->size;
    return BLOCK_READ;
}
