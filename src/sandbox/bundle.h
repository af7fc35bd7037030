// Bundles: a bot's files, gathered from one file, a folder or a zip, as people really make them.
//
// Opening one lists its files and finds its entry point. Reading it checks the files, and holds
// them in memory in their clean form. Neither writes anything.
#pragma once

#include "sandbox/languages.h"
#include "sdk/language.h"

// Stray folders, such as node_modules, count only towards the two limits on a zip itself.
enum {
    BUNDLE_MAX_FILES = 4096,
    BUNDLE_MAX_FOLDERS = 4096,
    BUNDLE_MAX_SIZE = 128 << 20, // All of the files together, unpacked.
    BUNDLE_MAX_PATH_SIZE = 512,
    BUNDLE_MAX_ZIP_SIZE = 128 << 20,
    BUNDLE_MAX_ZIP_ENTRIES = 200000,
};

struct bundle_file {
    const char *name; // With slashes, and without "." or "..".
    uint64_t size;
    struct span content;

    const char *path; // Where it is on the disk, or its index in the zip.
    uint64_t index;
    const char *flaw; // Why no bot may have it, going on from its name; or NULL.
    bool is_alias;    // It repeats another file, under the name that was not clean.
};

struct bundle {
    // Set by the caller, who zeroes the rest.
    const char *path;
    bool confined; // Whether links are refused in a folder, as they always are in a zip.
    struct language *languages;

    struct language *language;
    const char *entry;      // The name of the file that starts the bot.
    const char *own_folder; // The one that the entry is in, from the root. NULL for a zip.
    bool is_lone_file;

    struct bundle_file *files; // Sorted by name.
    size_t count, capacity;
    bool has_strays;
    struct error flaw; // What kept the list from being whole.
    struct zip *zip;
    struct arena arena;
};

// Close the bundle afterwards, even if this fails.
bool bundle_open(struct bundle *bundle, struct error *error);
void bundle_close(struct bundle *bundle);

// Leaves out any copy of the SDK, and any folder that only wraps the rest.
bool bundle_read(struct bundle *bundle, const struct sdk_file *sdk, struct error *error);

// Between opening and reading: whether a program would fail on the files as they are.
bool bundle_has_unclean_names(struct bundle *bundle);
bool bundle_has_unclean_sources(const struct bundle *bundle);

// The files that make up the program and end in a certain way, by their paths from the entry's
// folder. None can be taken for an option.
struct words bundle_sources(const struct bundle *bundle, const char *ending, struct arena *arena);

// Into UTF-8 with "\n" at the end of a line, unless it declares a coding of its own.
void bundle_clean_source(struct buffer *text);
