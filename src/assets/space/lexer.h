// The words of a level's text. Each call first passes over blanks and comments.
#pragma once

#include "base/reader.h"

struct lexer {
    struct reader reader;
    uint32_t line; // Of what was last looked at, from 1.
};

static inline struct lexer lexer_of(struct span text) {
    return (struct lexer){reader_of(text), 1};
}

enum {
    LEXER_END = -1
};

// The next byte, which stays; or LEXER_END.
int lexer_peek(struct lexer *lexer);

// Each takes nothing, and returns false, if something else comes next.
bool lexer_take(struct lexer *lexer, char mark);
bool lexer_number(struct lexer *lexer, double *number);

// All up to the next blank; or in quotes, all between them, with escapes as they are written. The
// reader fails if the text ends first.
struct span lexer_word(struct lexer *lexer);
