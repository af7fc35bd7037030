#include "assets/wording.h"

#include "base/text.h"

// Some programs pad a file with zeros.
bool wording_clean(struct buffer *text, struct error *error) {
    text_normalize(text);
    text_from_latin1(text);
    while (text->size > 0 && text->bytes[text->size - 1] == 0) {
        text->size--;
    }
    return strlen(buffer_string(text)) == text->size ||
           error_set(error, ERROR_DAMAGED,
                     "it has a zero byte, so it is damaged or no plain text: save it as UTF-8");
}

const char *wording_of_name(struct span name, struct arena *arena) {
    struct buffer text = {0};
    buffer_append(&text, name.bytes, strnlen((const char *)name.bytes, name.size));
    text_from_latin1(&text);
    const char *kept = arena_copy(arena, text.bytes, text.size);
    buffer_free(&text);
    return kept;
}
