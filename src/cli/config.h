// Configuration files: any flag of a command that has CONFIG_FLAG, as a line of NAME = VALUE.
#pragma once

#include "cli/command.h"

enum {
    CONFIG_MAX_SIZE = 1 << 20,
    CONFIG_MAX_VALUES = 1024, // Of one flag.
};

// A line whose value is in force.
struct config_origin {
    const char *file;
    int line;
    const struct flag *flag;
    const char *value;
    const struct config_origin *earlier;
};

// Whether the command has CONFIG_FLAG.
bool config_is_taken(const struct arguments *arguments);

// Gives each flag that is not yet settled its values from the last file that names it.
bool config_apply(struct arguments *arguments, struct error *error);

// Begins a command's error with the line that it is about, if there is one. Returns false.
bool config_blame(struct arguments *arguments, struct error *error);

// Splits a line in place. `name` is empty for a comment, and `value` is NULL without an "=".
bool config_split_line(char *line, const char **name, const char **value, struct error *error);

// Takes "yes", "no" and their like.
bool config_read_switch(const char *name, const char *value, bool *on, struct error *error);

// The value, with each relative path in it starting from this folder. What the flag's help calls
// its value tells where those are.
const char *config_anchor(const struct flag *flag, const char *value, const char *folder,
                          struct arena *arena);
