// What a language's generator supplies, and what it is given to work with.
#pragma once

#include "base/buffer.h"
#include "sdk/sdk.h"

struct sdk_file {
    const char *name; // Within the SDK's folder.
    struct buffer content;
    bool offered; // It is the user's to change, so one that is there already stays.
    struct sdk_file *next;
};

// Files on their way to a folder. Nothing is written until all of them have been generated.
struct sdk_output {
    const struct sdk_game *game;
    struct arena arena;
    struct sdk_file *files;
};

struct sdk_language {
    const char *name;
    bool (*generate)(struct sdk_output *output, struct error *error);

    // Both are NULL for a language in which Fray cannot start a bot. A starter may add more files.
    const char *starter_name;
    bool (*generate_starter)(struct sdk_output *output, struct buffer *out, struct error *error);
};

extern const struct sdk_language SDK_PYTHON, SDK_TYPESCRIPT, SDK_CSHARP, SDK_C, SDK_PROTO;

// A piece of a template, and what takes its place.
struct sdk_blank {
    const char *mark;
    const char *text;
};

// Writes the files into a folder that exists.
bool sdk_store_output(struct sdk_output *output, const char *folder, struct error *error);
void sdk_free_output(struct sdk_output *output);

// Adds the game's own starter, from its folder `starters`, or else the language's.
bool sdk_add_starter(struct sdk_output *output, const struct sdk_language *language,
                     struct error *error);

// Adds an empty file, and returns its content.
struct buffer *sdk_add_file(struct sdk_output *output, const char *name);

// The same for a file that is the user's to change, such as an editor's settings. It is written
// only if the folder has none.
struct buffer *sdk_offer_file(struct sdk_output *output, const char *name);

// Adds files as they are in `sdk/LANGUAGE/FOLDER`, to FOLDER. The names are ended by NULL.
bool sdk_add_runtime(struct sdk_output *output, const char *language, const char *folder,
                     const char *const *names, struct error *error);

// Appends one of the files under `sdk`, filling in its blanks: a list ended by a zeroed one, or
// NULL.
bool sdk_append_template(struct buffer *out, const char *name, const struct sdk_blank *blanks,
                         struct error *error);

// Moves a buffer's text into an arena, and frees the buffer.
const char *sdk_keep(struct buffer *text, struct arena *arena);

// The shortest digits that read back as this number, with a point or an exponent: "1.0", "1e+22".
const char *sdk_float(double number, struct arena *arena);

// A member for its readers, on one line: "int 0..6 = 3 -- from the left", or an enum value's
// comment.
const char *sdk_describe(const struct member *member, struct arena *arena);

// Whether that says more than the member's type does.
bool sdk_needs_comment(const struct member *member);
