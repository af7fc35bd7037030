// Backups: a data folder as one zip. docs/formats.md says what it holds.
#pragma once

#include "base/error.h"

// Within a data folder.
#define DATA_DATABASE "fray.db"
#define DATA_UPLOADS "uploads"
#define DATA_MEDIA "media"

// A server may be running. The file appears in one step, and only its owner can read it.
bool backup_write(const char *folder, const char *path, struct error *error);

// Into a folder that is missing or empty. After a failure, it still is. If root does this, the
// files belong to the folder's owner.
bool backup_restore(const char *path, const char *folder, struct error *error);
