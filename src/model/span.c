/* Stretches of UTF-8 text: spaces, names and letter case. */
#include "model/span.h"

#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_SHOWN = 120, FIRST_NON_ASCII = 0x80, FEW_CODES = 256 };

static const utf8proc_option_t FOLDING = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD;

typedef enum { SPACE = 1, LETTER = 2, DIGIT = 4, UNDERSCORE = 8, OTHER = 16, INVALID = 32 } sort;

static sort sort_of_non_ascii(span text, size_t *length)
{
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)text.start,
                                                   (utf8proc_ssize_t)text.length, &code);
    if (read < 0)
        return INVALID;
    *length = (size_t)read;
    const utf8proc_category_t category = utf8proc_category(code);
    /* Marks count as letters: many scripts write their vowels so. */
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC)
        return LETTER;
    if (category == UTF8PROC_CATEGORY_ND)
        return DIGIT;
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
        return SPACE;
    return category == UTF8PROC_CATEGORY_CF ? SPACE : OTHER;
}

/* Of the first character of a text that is not empty. */
static inline sort sort_of(span text, size_t *length)
{
    const char byte = ascii_lower(*text.start);
    *length = 1;
    if (byte >= 'a' && byte <= 'z')
        return LETTER;
    if (byte == ' ' || (byte >= '\t' && byte <= '\r'))
        return SPACE;
    if (ascii_is_digit(byte))
        return DIGIT;
    if ((unsigned char)byte >= FIRST_NON_ASCII)
        return sort_of_non_ascii(text, length);
    return byte == '_' ? UNDERSCORE : OTHER;
}

static inline span leading(span text, unsigned sorts)
{
    size_t count = 0;
    size_t length = 0;
    while (count < text.length && (sort_of(span_after(text, count), &length) & sorts))
        count += length;
    return (span){text.start, count};
}

int span_shown_length(span text)
{
    if (text.length <= LONGEST_SHOWN)
        return (int)text.length;
    int length = LONGEST_SHOWN;
    while (length > 0 && utf8_continues(text.start[length]))
        length--;
    return length;
}

span span_of(const char *string)
{
    return (span){string, strlen(string)};
}

span span_between(const char *start, const char *end)
{
    return (span){start, (size_t)(end - start)};
}

const char *span_end(span text)
{
    return text.start + text.length;
}

span span_after(span text, size_t count)
{
    return (span){text.start + count, text.length - count};
}

char span_at(span text, size_t index)
{
    return (char)(index < text.length ? text.start[index] : 0);
}

span span_skip_spaces(span text)
{
    return span_after(text, leading(text, SPACE).length);
}

span span_trim(span text)
{
    text = span_skip_spaces(text);
    while (text.length) {
        size_t last = text.length - 1;
        while (last > 0 && utf8_continues(text.start[last]))
            last--;
        if (span_skip_spaces(span_after(text, last)).length)
            break;
        text.length = last;
    }
    return text;
}

span span_name(span text)
{
    return leading(text, LETTER | DIGIT | UNDERSCORE);
}

span span_path(span text)
{
    size_t length = span_name(text).length;
    while (length && span_at(text, length) == '.') {
        const size_t next = span_name(span_after(text, length + 1)).length;
        if (!next)
            break;
        length += 1 + next;
    }
    return (span){text.start, length};
}

span span_head(span path)
{
    const char *dot = memchr(path.start, '.', path.length);
    return dot ? span_between(path.start, dot) : path;
}

span span_tail(span path)
{
    const size_t head = span_head(path).length;
    return span_after(path, head + (head < path.length));
}

span span_letters(span text)
{
    return leading(text, LETTER);
}

span span_digits(span text)
{
    size_t count = 0;
    while (ascii_is_digit(span_at(text, count)))
        count++;
    return (span){text.start, count};
}

span span_character(span text)
{
    size_t length = 0;
    if (text.length)
        sort_of(text, &length);
    return (span){text.start, length};
}

span span_unquote(span value)
{
    const char quote = span_at(value, 0);
    if (value.length < 2 || (quote != '"' && quote != '\'') || span_end(value)[-1] != quote)
        return value;
    return span_trim((span){value.start + 1, value.length - 2});
}

bool span_take_word(span *words, span *word)
{
    if (!words->length)
        return false;
    const char *gap = memchr(words->start, ' ', words->length);
    *word = gap ? span_between(words->start, gap) : *words;
    *words = span_after(*words, word->length + (gap != NULL));
    return true;
}

bool span_same(span one, span other)
{
    if (one.length != other.length)
        return false;
    for (size_t i = 0; i < one.length; i++)
        if (ascii_lower(one.start[i]) != ascii_lower(other.start[i]))
            return false;
    return true;
}

bool span_is(span text, const char *word)
{
    for (size_t i = 0; i < text.length; i++)
        if (!word[i] || ascii_lower(text.start[i]) != ascii_lower(word[i]))
            return false;
    return !word[text.length];
}

int span_position(span word, const char *words)
{
    span rest = span_of(words);
    span candidate;
    for (int position = 0; span_take_word(&rest, &candidate); position++)
        if (span_same(word, candidate))
            return position;
    return -1;
}

char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool ascii_is_upper(char letter)
{
    return letter != ascii_lower(letter);
}

bool ascii_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool span_is_utf8(span text)
{
    return leading(text, ~(unsigned)INVALID).length == text.length;
}

const char *span_copy(arena *memory, span text)
{
    char *copy = ARENA_NEW(memory, char, text.length + 1);
    return copy ? memcpy(copy, text.start, text.length) : NULL;
}

bool span_join(arena *memory, span head, span tail, span *path)
{
    char *joined = ARENA_NEW(memory, char, head.length + tail.length + 2);
    if (!joined)
        return false;
    memcpy(joined, head.start, head.length);
    joined[head.length] = '.';
    memcpy(joined + head.length + 1, tail.start, tail.length);
    *path = (span){joined, head.length + tail.length + 1};
    return true;
}

static bool is_plain_lower_case(span name)
{
    for (size_t i = 0; i < name.length; i++)
        if ((unsigned char)name.start[i] >= FIRST_NON_ASCII ||
            ascii_lower(name.start[i]) != name.start[i])
            return false;
    return true;
}

/* Returns how many code points there are, even if they do not fit, or less than 0 if it is not
 * UTF-8. */
static utf8proc_ssize_t decompose(span name, utf8proc_int32_t *codes, utf8proc_ssize_t room)
{
    return utf8proc_decompose((const utf8proc_uint8_t *)name.start, (utf8proc_ssize_t)name.length,
                              codes, room, FOLDING);
}

bool span_fold(arena *memory, span name, span *folded)
{
    *folded = name;
    if (is_plain_lower_case(name))
        return true;
    utf8proc_int32_t few[FEW_CODES + 1], *codes = few;
    const utf8proc_ssize_t count = decompose(name, few, FEW_CODES);
    if (count < 0)
        return true;
    if (count > FEW_CODES) {
        if (!(codes = ARENA_NEW(memory, utf8proc_int32_t, (size_t)count + 1)))
            return false;
        decompose(name, codes, count);
    }
    folded->length = (size_t)utf8proc_reencode(codes, count, FOLDING);
    folded->start = span_copy(memory, (span){(const char *)codes, folded->length});
    return folded->start != NULL;
}

bool span_take(span *text, const char *wanted)
{
    const size_t length = strlen(wanted);
    if (text->length < length || !span_is((span){text->start, length}, wanted))
        return false;
    *text = span_after(*text, length);
    return true;
}

int64_t span_whole(span digits)
{
    int64_t whole = 0;
    for (size_t i = 0; i < digits.length; i++)
        whole = 10 * whole + (digits.start[i] - '0');
    return whole;
}
