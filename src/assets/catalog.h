// A catalog: the assets of a loaded game. Each is read once, and all of its matches share it.
#pragma once

#include "assets/asset.h"

enum {
    CATALOG_MAX_ASSETS = 4096
};

// The files are borrowed.
struct catalog *catalog_open(struct files *files);
void catalog_close(struct catalog *catalog);

// From now on a 3D level or a model is read without its look, which waits for catalog_show.
void catalog_defer_looks(struct catalog *catalog);

// Where the media that are not in the game's own folder are kept, as depot.h takes it. Borrowed.
void catalog_choose_depot(struct catalog *catalog, const char *depot);
const char *catalog_depot(const struct catalog *catalog);

// Whether a new match should rather have a new catalog: earlier ones have used up half of this, or
// the host has failed to bake a look, as on a full disk.
bool catalog_is_worn(const struct catalog *catalog);

// What kind of asset a name's ending suggests.
enum asset_kind asset_kind_of(const char *name);

// Never NULL: one that cannot be read has a `failure`.
const struct asset *catalog_find(struct catalog *catalog, enum asset_kind kind, const char *name);

// The same, for a picture that has no settings file.
const struct asset *catalog_find_plain(struct catalog *catalog, const char *name);

// Makes its sources part of the rules, for a game that has asked about it.
void catalog_adopt(struct catalog *catalog, const struct asset *asset);

// Gives an asset all that clients need: its JSON, its media, and all of its warnings.
void catalog_show(struct catalog *catalog, const struct asset *asset);

// What the look of a 3D level was made from, once it has been shown.
const struct footprints *catalog_footprints(const struct asset *asset);

// Each forgets a 3D level's name. The first frees the brushes of one that every match has left. The
// second frees all of one that none has been in.
void catalog_retire(struct catalog *catalog, const struct asset *asset);
void catalog_discard(struct catalog *catalog, const struct asset *asset);
