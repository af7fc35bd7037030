#include "assets/space/lexer.h"

#include <stdlib.h>

enum {
    MAX_NUMBER_SIZE = 63,
    MAX_EXACT_DIGITS = 15,
};

static int byte_at(const struct lexer *lexer, size_t at) {
    return at < lexer->reader.left ? lexer->reader.next[at] : LEXER_END;
}

static bool is_blank(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

int lexer_peek(struct lexer *lexer) {
    size_t at = 0;
    for (bool in_comment = false; at < lexer->reader.left; at++) {
        int byte = byte_at(lexer, at);
        in_comment = in_comment ? byte != '\n' : byte == '/' && byte_at(lexer, at + 1) == '/';
        if (!in_comment && !is_blank(byte)) {
            break;
        }
        lexer->line += byte == '\n';
    }
    reader_bytes(&lexer->reader, at);
    return byte_at(lexer, 0);
}

bool lexer_take(struct lexer *lexer, char mark) {
    return lexer_peek(lexer) == mark && reader_byte(&lexer->reader);
}

static bool ends_number(int byte) {
    return byte <= ' ' || byte == ')' || byte == ']' || byte == '}' || byte == '/';
}

// Most numbers are short and plain. For those, one division is exact, and far quicker than strtod.
static bool read_plain(const char *text, double *number) {
    int64_t whole = 0;
    int64_t divisor = 1;
    int digits = 0;
    bool after_point = false;
    for (const char *at = text + (*text == '-'); *at; at++) {
        if (*at == '.' && !after_point) {
            after_point = true;
        } else if (*at >= '0' && *at <= '9' && ++digits <= MAX_EXACT_DIGITS) {
            whole = whole * 10 + (*at - '0');
            divisor *= after_point ? 10 : 1;
        } else {
            return false;
        }
    }
    *number = (double)(*text == '-' ? -whole : whole) / (double)divisor;
    return digits > 0;
}

static bool read_any(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

bool lexer_number(struct lexer *lexer, double *number) {
    lexer_peek(lexer);
    char text[MAX_NUMBER_SIZE + 1];
    size_t size = 0;
    for (; !ends_number(byte_at(lexer, size)); size++) {
        if (size == MAX_NUMBER_SIZE) {
            return false;
        }
        text[size] = (char)byte_at(lexer, size);
    }
    text[size] = '\0';
    bool read = read_plain(text, number) || read_any(text, number);
    reader_bytes(&lexer->reader, read ? size : 0);
    return read;
}

static bool ends_line(const struct lexer *lexer, size_t at) {
    while (byte_at(lexer, at) == ' ' || byte_at(lexer, at) == '\t') {
        at++;
    }
    return byte_at(lexer, at) == '\n' || byte_at(lexer, at) == LEXER_END;
}

// A backslash before a line's last quote is no escape: it ends the path of a folder on Windows.
static struct span take_quoted(struct lexer *lexer) {
    size_t size = 0;
    while (byte_at(lexer, size) != '"' && byte_at(lexer, size) != LEXER_END) {
        int next = byte_at(lexer, size + 1);
        bool is_escape = byte_at(lexer, size) == '\\' &&
                         (next == '\\' || (next == '"' && !ends_line(lexer, size + 2)));
        lexer->line += byte_at(lexer, size) == '\n';
        size += 1 + (size_t)is_escape;
    }
    struct span text = reader_bytes(&lexer->reader, size);
    reader_byte(&lexer->reader);
    return text;
}

struct span lexer_word(struct lexer *lexer) {
    if (lexer_take(lexer, '"')) {
        return take_quoted(lexer);
    }
    size_t size = 1;
    while (size < lexer->reader.left && !is_blank(byte_at(lexer, size))) {
        size++;
    }
    return reader_bytes(&lexer->reader, size);
}
