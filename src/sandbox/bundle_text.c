// A bundle's source text, however an editor saved it.
#include "sandbox/bundle_private.h"

#include <regex.h>
#include <stdio.h>
#include <strings.h>

#include "base/disk.h"
#include "base/text.h"

// A comment on one of the first two lines, as Python has it. The match ends before the name.
static const char DECLARATION[] = "^([^\n]*\n)?[ \t]*#[^\n]*coding[:=][ \t]*";

// Many a file starts with a line that says UTF-8, and is then saved as something else.
static bool declares_other_coding(const char *whole) {
    char text[BUNDLE_HEADING_SIZE];
    snprintf(text, sizeof text, "%s", whole);
    regex_t declaration;
    regmatch_t match;
    if (regcomp(&declaration, DECLARATION, REG_EXTENDED) != 0) {
        return false;
    }
    bool declares = regexec(&declaration, text, 1, &match, 0) == 0;
    regfree(&declaration);
    return declares && strncasecmp(text + match.rm_eo, "utf", strlen("utf")) != 0;
}

// A file that declares its coding is left to its language.
static bool needs_converting(struct buffer *text) {
    return !text_is_utf8((const char *)text->bytes, text->size) &&
           !declares_other_coding(buffer_string(text));
}

void bundle_clean_source(struct buffer *text) {
    text_normalize(text);
    if (needs_converting(text)) {
        text_from_latin1(text); // A compiler would lose the accents without a word.
    }
}

// Interpreters cope with the other ways of saving text.
bool bundle_has_unclean_sources(const struct bundle *bundle) {
    bool unclean = false;
    for (size_t i = 0; !unclean && i < bundle->count; i++) {
        struct buffer text = {0};
        struct error ignored;
        unclean = language_is_source(bundle->language, bundle->files[i].name) &&
                  disk_read(bundle->files[i].path, BUNDLE_MAX_SIZE, &text, &ignored) &&
                  needs_converting(&text);
        buffer_free(&text);
    }
    return unclean;
}
