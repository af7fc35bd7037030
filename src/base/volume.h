// A volume: one folder or zip, whose files are found without regard to letter case.
//
// A folder is indexed as far as it is asked about, so a vast one costs nothing. Hidden files, and
// whatever a link leads out to, are not in it.
#pragma once

#include "base/archive.h"
#include "base/footprints.h"

enum {
    VOLUME_MAX_FILE_SIZE = 64 << 20,
    VOLUME_MAX_DEPTH = 32, // Of folders within folders.
};

struct volume *volume_of_folder(const char *path, struct error *error);

// Takes the archive, or NULL for an empty volume. Only what lies below `root`, which is "" or ends
// with a slash, is in it.
struct volume *volume_of_archive(struct archive *archive, const char *root);

// A folder of a zip's volume, with its slash, as a volume that the whole must outlast.
struct volume *volume_of_part(const struct volume *whole, const char *root);
void volume_free(struct volume *volume);

// The topmost folder of a zip that holds a file of this name, as a root; NULL if none does.
const char *volume_find_root(const struct archive *archive, const char *landmark,
                             struct arena *arena);

// The folder's absolute path; NULL for a zip.
const char *volume_folder(const struct volume *volume);

// How a file's name is really spelled, or NULL. Of several, one that is spelled as asked wins.
const char *volume_find(struct volume *volume, const char *name);

// Appends to `names` a pointer for each file that lies directly in `folder`, which may be "".
void volume_list(struct volume *volume, const char *folder, struct buffer *names);

// The same for every entry of a zip, be it a file or a folder.
void volume_list_zip(const struct volume *volume, struct buffer *names);

// Appends the content of the file that is spelled just so.
bool volume_read(struct volume *volume, const char *name, struct buffer *out, struct error *error);

// Of the zip, or of the names at the folder's top.
uint64_t volume_stamp(const struct volume *volume);

// Makes it look at the disk again. Names that it has given stay good. Until the next call, all
// that it looks at below its top is added to the footprints, which may be NULL.
void volume_refresh(struct volume *volume, struct footprints *footprints);
