// An asset's settings file. A bad value is warned of and skipped, and the rest still count.
#pragma once

#include <jansson.h>

#include "assets/asset.h"
#include "assets/json_file.h"

enum {
    SETTINGS_MAX_SCALE = 1000000
};

// The name of a file's namesake with another ending.
const char *settings_with_ending(struct asset_reading *reading, const char *name,
                                 const char *ending);

// The root is NULL if it cannot be read.
struct json_file settings_read_json(struct asset_reading *reading, const char *name,
                                    struct error *error);

// A file's namesake, which may well be absent. If it is there and cannot be read, that is warned
// of.
struct json_file settings_read_beside(struct asset_reading *reading, const char *name,
                                      const char *ending);

// A value, and the way to it.
struct setting {
    struct asset_reading *reading;
    const char *file;
    const char *path; // Empty for the whole file.
    json_t *value;    // NULL if it is absent.
};

struct setting setting_member(struct setting parent, const char *key);

// Warns of what was expected, and returns false. An absent value is no mistake.
bool setting_refuse(struct setting setting, const char *format, ...) PRINTF_LIKE(2);

// Warns of each member that is not among the fields. Lists are ended by NULL.
bool setting_check_object(struct setting setting, const char *const *fields);

bool setting_is_within(const json_t *value, double least, double most);
bool setting_is_whole(const json_t *value, int least, int most);

// Its place among the choices, or -1.
int setting_read_choice(struct setting setting, const char *const *choices);

// Each of these leaves its result alone unless the value is good.
void setting_read_word(struct setting setting, const char **word, const char *const *choices);
bool setting_read_whole(struct setting setting, int *number, int least, int most);
void setting_read_positive(struct setting setting, double *number, int most);
