// A JSON object that people write, and the places in it.
#pragma once

#include "base/files.h"
#include "schema/value.h"

struct json_file {
    const struct file *file;
    struct json_t *root; // The caller releases it.
};

// Sets the root, without its remarks. `expected` says what the file should hold.
bool json_file_parse(struct json_file *read, const char *expected, struct error *error);

struct json_error_t;

// Why Jansson has refused a text. It lasts as long as the fault.
const char *json_fault_in_words(const struct json_error_t *fault);

// Keys such as "$comment" and "$schema" are for people and their editors.
void json_drop_remarks(struct json_t *object);

// Starts an error's message with the file, and the line of the key at this path. Returns false.
bool json_file_blame(const struct json_file *read, const struct value_path *path,
                     struct error *error);

// The same for one of the strings in the list at that path.
bool json_file_blame_item(const struct json_file *read, const struct value_path *path, size_t place,
                          struct error *error);
