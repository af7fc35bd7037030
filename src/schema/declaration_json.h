// A game's declarations as JSON, just as they were written, so that another process can parse them:
//
//   {"name":"snake","types":[{"name","fields":[…]} or {"name","values":[…]}],
//    "player_state":[…],"player_action":[…],"options":[…]}
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "schema/schema.h"

void declaration_write_json(struct buffer *out, const fray_game *game);

// Fills in those five members, for schema_parse, with copies. Fails with ERROR_DAMAGED.
bool declaration_read_json(const json_t *json, struct arena *arena, fray_game *game,
                           struct error *error);

// A member that is a list of strings, ended by NULL. A list that is NULL is written as an empty
// one.
void declaration_write_strings(struct buffer *out, const char *key, const char *const *strings);
bool declaration_read_strings(const json_t *object, const char *key, struct arena *arena,
                              const char *const **strings, struct error *error);

// A member that is a string.
bool declaration_read_text(const json_t *object, const char *key, struct arena *arena,
                           const char **text, struct error *error);
