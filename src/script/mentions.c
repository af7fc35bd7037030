#include "script/mentions.h"

#include <ctype.h>

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool mention_find_next(struct mention *mention, const char *text) {
    size_t size = strlen(text);
    const char *counted = mention->at ? mention->at : mention->source;
    const char *at = mention->at ? mention->at + 1 : mention->source;
    for (; size > 0 && (at = strstr(at, text)); at++) {
        if (!is_word_character(at[size]) && (at == mention->source || !is_word_character(at[-1]))) {
            for (; counted < at; counted++) {
                mention->line += *counted == '\n';
            }
            mention->at = at;
            return true;
        }
    }
    return false;
}
