#include "sandbox/words.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/spelling.h"

void words_add(struct words *words, const char *word, struct arena *arena) {
    if (words->count == words->capacity) {
        words->capacity = words->capacity * 2 + 3;
        const char **items = ARENA_ARRAY(arena, const char *, words->capacity + 1);
        for (size_t i = 0; i < words->count; i++) {
            items[i] = words->items[i];
        }
        words->items = items;
    }
    words->items[words->count++] = word;
}

void words_add_all(struct words *words, const char *const *list, struct arena *arena) {
    for (; list && *list; list++) {
        words_add(words, *list, arena);
    }
}

struct words words_of(const char *word, struct arena *arena) {
    struct words words = {0};
    words_add(&words, word, arena);
    return words;
}

const char *words_join(struct words words, const char *between, struct arena *arena) {
    struct buffer text = {0};
    for (size_t i = 0; i < words.count; i++) {
        buffer_format(&text, "%s%s", i > 0 ? between : "", words.items[i]);
    }
    const char *joined = arena_string(arena, buffer_string(&text));
    buffer_free(&text);
    return joined;
}

struct blank *blank_add(struct blank *next, const char *name, struct words words,
                        struct arena *arena) {
    struct blank *blank = ARENA_ARRAY(arena, struct blank, 1);
    *blank = (struct blank){name, words, next};
    return blank;
}

struct blank *blank_find(struct blank *blanks, const char *name) {
    while (blanks && strcmp(blanks->name, name) != 0) {
        blanks = blanks->next;
    }
    return blanks;
}

// A word up to its first blank, the blank's name, and what follows. Without one, `name` is NULL.
struct cut {
    const char *before, *name, *after;
};

static struct cut cut_at_blank(const char *word, struct arena *arena) {
    char *before = arena_allocate(arena, strlen(word) + 1);
    for (char *end = before; *word; word += word[0] == '{' && word[1] == '{' ? 2 : 1) {
        size_t size = word[0] == '{' ? strcspn(word + 1, "{} ") : 0;
        if (size > 0 && word[size + 1] == '}') {
            return (struct cut){before, arena_copy(arena, word + 1, size), word + size + 2};
        }
        *end++ = *word;
    }
    return (struct cut){.before = before};
}

void words_find_blanks(struct words words, struct words *names, struct arena *arena) {
    for (size_t i = 0; i < words.count; i++) {
        struct cut cut = cut_at_blank(words.items[i], arena);
        for (; cut.name; cut = cut_at_blank(cut.after, arena)) {
            words_add(names, cut.name, arena);
        }
    }
}

static bool look_up(const char *name, struct blank *blanks, struct words *out, struct arena *arena,
                    struct error *error) {
    if (name[0] == '$') {
        const char *value = getenv(name + 1);
        *out = value && value[0] ? words_of(value, arena) : (struct words){0};
        return true;
    }
    const struct blank *found = blank_find(blanks, name);
    if (found) {
        *out = found->words;
        return true;
    }
    struct spelling spelling = {.typed = name};
    for (const struct blank *blank = blanks; blank; blank = blank->next) {
        if (blank == blank_find(blanks, blank->name)) {
            spelling_offer(&spelling, blank->name);
        }
    }
    error_set(error, ERROR_VALUE, "{%s} stands for nothing here", name);
    return spelling_advise(&spelling, error);
}

// `done` is the start of the word, which is filled already and is never searched again.
static bool fill_word(const char *done, const char *rest, struct blank *blanks, struct words *out,
                      struct arena *arena, struct error *error) {
    struct cut cut = cut_at_blank(rest, arena);
    if (!cut.name) {
        words_add(out, arena_format(arena, "%s%s", done, cut.before), arena);
        return true;
    }
    struct words items = {0};
    bool filled = look_up(cut.name, blanks, &items, arena, error);
    for (size_t i = 0; filled && i < items.count; i++) {
        const char *start = arena_format(arena, "%s%s%s", done, cut.before, items.items[i]);
        filled = fill_word(start, cut.after, blanks, out, arena, error);
    }
    return filled;
}

bool words_fill(struct words words, struct blank *blanks, struct words *out, struct arena *arena,
                struct error *error) {
    for (size_t i = 0; i < words.count; i++) {
        if (!fill_word("", words.items[i], blanks, out, arena, error)) {
            return false;
        }
    }
    return true;
}

const char *words_spell_file(const char *name, struct arena *arena) {
    return arena_format(arena, "%s%s", name[0] && strchr("-+@", name[0]) ? "./" : "", name);
}
