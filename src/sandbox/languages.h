// The table of languages: sdk/languages.json, with an organiser's own file laid over it.
// docs/building.md describes each member of a row.
#pragma once

#include "sandbox/words.h"

enum {
    LANGUAGES_MAX_FILE_SIZE = 1 << 20
};

// A member of a row.
struct setting {
    const char *name;
    const char *origin; // For errors: "FILE: python.tools.python".
    bool is_own;        // Whether the organiser wrote it.
    struct words words;
    struct setting *next; // In a group, the one that was written after this.
};

struct language {
    const char *name;
    const char *row; // As JSON.

    // One word each. `entry` is always there; the others may be NULL.
    const char *entry, *sdk, *product, *hint, *image;
    struct setting sources, sdk_files, probe, precompile, build, run, inherit, mounts;
    struct setting *tools, *variables, *confined_variables, *environment, *confined_environment;

    const struct toolchain *toolchain; // Once it has been found.
    struct language *next;
};

// The first row, or NULL on failure.
struct language *languages_read(struct arena *arena, struct error *error);

// The organiser's file, which need not exist: FRAY_LANGUAGES, or else languages.json among the
// user's settings. NULL for a user without a home.
const char *languages_own_file(struct arena *arena);

// What the entry file's name ends in, such as ".py".
const char *language_ending(const struct language *language);

static inline bool language_is_built(const struct language *language) {
    return language->build.words.count > 0;
}

// Whether a file is the language's source text, and not data.
bool language_is_source(const struct language *language, const char *name);

// words_fill, with an error that says where the setting was written.
bool setting_fill(const struct setting *setting, struct blank *blanks, struct words *out,
                  struct arena *arena, struct error *error);
