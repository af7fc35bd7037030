#include "assets/model/lines.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "assets/model/model.h"
#include "assets/wording.h"

static const char SPACES[] = " \t";

bool lines_open(struct lines *lines, const char *file, struct span content, struct error *error) {
    *lines = (struct lines){.file = file};
    buffer_append(&lines->text, content.bytes, content.size);
    bool is_text = wording_clean(&lines->text, error);
    lines->next = (char *)buffer_string(&lines->text);
    return is_text || error_prefix(error, "%s: ", file);
}

void lines_close(struct lines *lines) {
    buffer_free(&lines->text);
}

// A backslash at the end of a line joins the next to it, unless that line is a comment.
static char *take_line(struct lines *lines) {
    char *line = lines->next + strspn(lines->next, SPACES);
    char *end = line + strcspn(line, "\n");
    lines->number = ++lines->passed;
    while (*line != '#' && *end && end > line && end[-1] == '\\') {
        end[-1] = end[0] = ' ';
        end += strcspn(end, "\n");
        lines->passed++;
    }
    lines->next = end + (*end != '\0');
    while (end > line && strchr(SPACES, end[-1])) {
        end--;
    }
    *end = '\0';
    return line;
}

bool lines_next(struct lines *lines) {
    while (*lines->next) {
        lines->rest = take_line(lines);
        lines->keyword = lines_word(lines);
        if (*lines->keyword) {
            return true;
        }
    }
    return false;
}

bool lines_say(const struct lines *lines, const char *keyword) {
    return strcasecmp(lines->keyword, keyword) == 0;
}

void lines_pass_over(const struct lines *lines, struct asset_reading *reading) {
    const char *end = lines->keyword;
    while (isalnum((unsigned char)*end) || *end == '_') {
        end++;
    }
    if (*end) {
        asset_warn(reading, "%s:%d: the line is skipped: '%.40s' is no keyword", lines->file,
                   lines->number, lines->keyword);
    }
}

char *lines_word(struct lines *lines) {
    lines->rest += *lines->rest == '#' ? strlen(lines->rest) : 0;
    char *word = lines->rest;
    char *end = word + strcspn(word, SPACES);
    lines->rest = end + strspn(end, SPACES);
    *end = '\0';
    return word;
}

int lines_numbers(struct lines *lines, float *numbers, int least, int most, struct error *error) {
    int count = 0;
    for (const char *word; count < most && *(word = lines_word(lines)); count++) {
        char *end;
        double number = strtod(word, &end);
        if (*end || !(fabs(number) <= MODEL_MAX_LENGTH)) {
            error_set(error, ERROR_DAMAGED, "expected a number from -%d to %d, got '%.40s'",
                      MODEL_MAX_LENGTH, MODEL_MAX_LENGTH, word);
            return -1;
        }
        numbers[count] = (float)number;
    }
    if (count < least) {
        error_set(error, ERROR_DAMAGED, "'%s' needs %d number%s, and has %d", lines->keyword, least,
                  least == 1 ? "" : "s", count);
        return -1;
    }
    return count;
}

bool lines_blame(const struct lines *lines, struct error *error) {
    return error_prefix(error, "%s:%d: ", lines->file, lines->number);
}
