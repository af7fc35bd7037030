// The maps that a server offers: each game's own, and those of its mounts.
#pragma once

#include "runner/map_option.h"
#include "server/edition.h"
#include "server/server.h"

// A game's files, as a worker that started now would see them. Only folders that are asked about
// are read. The caller frees them.
struct files *maps_open_files(const struct server *server, const struct edition *edition,
                              struct error *error);

// Appends the member "maps" to an open object: their short names.
void maps_write_member(struct buffer *out, const struct server *server,
                       const struct edition *edition);

// As map_option_settle, for options in JSON.
bool maps_settle(const struct server *server, const struct edition *edition, const char **options,
                 bool by_host, struct arena *arena, struct map_choice *choice, struct error *error);

// The same for that option alone, which must be a name.
bool maps_check_name(const struct server *server, const struct edition *edition, const char *name,
                     struct error *error);

// Whether a name that was typed in a console is that of a map. No path is.
bool maps_check_file(const struct server *server, const struct edition *edition, const char *name,
                     struct error *error);

// As maps_settle, for a savegame that this server has made, which may remember a path.
bool maps_settle_saved(const struct server *server, const struct edition *edition,
                       const char **options, struct span savegame, struct arena *arena,
                       struct map_choice *choice, struct error *error);

// A child's arguments: those given, which are ended by NULL, and then a --mount for each of the
// server's and for `path`, which may be NULL.
const char *const *maps_add_mounts(const struct server *server, const char *const *arguments,
                                   const char *path, struct arena *arena);
