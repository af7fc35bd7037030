// What the files of a bundle share.
#pragma once

#include "sandbox/bundle.h"

enum {
    BUNDLE_HEADING_SIZE = 400 // The start of a file, where it may say what it is.
};

// Whether a file or folder of this name is left out, as no part of any bot.
bool bundle_is_stray(const char *name, bool is_folder);

// The file that makes its folder a Python virtual environment, which is stray under any name.
#define BUNDLE_VENV_MARK "pyvenv.cfg"

// The language whose entry point has this name; or NULL.
struct language *bundle_language_of(const struct bundle *bundle, const char *name);

void bundle_add(struct bundle *bundle, struct bundle_file file);
void bundle_sort(struct bundle *bundle);
bool bundle_refuse_crowd(const struct bundle *bundle, struct error *error);

// Each lists the files of its kind of bundle.
void bundle_list_folder(struct bundle *bundle, const char *path);
bool bundle_list_zip(struct bundle *bundle, struct error *error);

// Each appends a listed file's content, which must be of its listed size.
bool bundle_read_from_disk(const struct bundle *bundle, const struct bundle_file *file,
                           struct buffer *out, struct error *error);
bool bundle_read_from_zip(const struct bundle *bundle, const struct bundle_file *file,
                          struct buffer *out, struct error *error);

// By its ending, or else by its first bytes, as an upload may have no name.
bool bundle_is_zip(const char *path);
