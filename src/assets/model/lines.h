// The lines of an .obj or an .mtl: a keyword, and the words that follow it.
#pragma once

#include "assets/asset.h"

struct lines {
    const char *file;
    int number; // Of the present line.
    const char *keyword;
    char *rest; // What has not been taken of the line, with no space around it.

    struct buffer text;
    char *next;
    int passed;
};

// Close them even if this fails.
bool lines_open(struct lines *lines, const char *file, struct span content, struct error *error);
void lines_close(struct lines *lines);

// Goes to the next line that says anything. Returns false at the end.
bool lines_next(struct lines *lines);

// Ignores letter case.
bool lines_say(const struct lines *lines, const char *keyword);

// A keyword that Fray has no use for is passed over in silence, but not one that is no word.
void lines_pass_over(const struct lines *lines, struct asset_reading *reading);

// Takes the next word, which is empty at the end of the line or at a comment.
char *lines_word(struct lines *lines);

// Takes from `least` to `most` numbers, and returns how many. If it cannot, it returns -1.
int lines_numbers(struct lines *lines, float *numbers, int least, int most, struct error *error);

// Puts the file and the line before an error. Returns false.
bool lines_blame(const struct lines *lines, struct error *error);
