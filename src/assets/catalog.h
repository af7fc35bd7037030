// A catalog: the assets of a loaded game. Each is read once, and all of its matches share it.
#pragma once

#include "assets/asset.h"

enum {
    CATALOG_MAX_ASSETS = 4096
};

// The files are borrowed.
struct catalog *catalog_open(struct files *files);
void catalog_close(struct catalog *catalog);

// What kind of asset a name's ending suggests.
enum asset_kind asset_kind_of(const char *name);

// Whether a level of that name is in 3D.
bool level_is_spatial(const char *name);

// Never NULL: one that cannot be read has a `failure`.
const struct asset *catalog_find(struct catalog *catalog, enum asset_kind kind, const char *name);

// The same, for a picture that has no settings file.
const struct asset *catalog_find_plain(struct catalog *catalog, const char *name);

// Makes its sources part of the rules, for a game that has asked about it.
void catalog_adopt(struct catalog *catalog, const struct asset *asset);
