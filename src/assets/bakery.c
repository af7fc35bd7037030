// A baking leaves a receipt in the depot: its results, and the footprints that it depended on.
#include "assets/bakery.h"

#include <malloc.h>

#include "assets/depot.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/reader.h"

static const char RECEIPT[] = ".receipt";

// Another build of Fray may bake otherwise.
static uint64_t key_of(const struct asset_reading *reading, uint64_t hash) {
    uint64_t marks[] = {hash, files_stamp(reading->files), disk_stamp_of("/proc/self/exe")};
    return hash_more(hash_bytes(marks, sizeof marks), reading->name, strlen(reading->name));
}

static void write_results(struct buffer *out, const struct asset_reading *reading) {
    size_t media_count = BUFFER_COUNT(&reading->media, const struct file *);
    buffer_sized(out, reading->description.bytes, reading->description.size);
    buffer_varint(out, media_count);
    for (size_t i = 0; i < media_count; i++) {
        const struct file *file = BUFFER_ITEMS(&reading->media, const struct file *)[i];
        buffer_sized_text(out, file->name);
        buffer_fixed64(out, file->hash);
    }
    buffer_varint(out, BUFFER_COUNT(&reading->warnings, const char *));
    for (size_t i = 0; i < BUFFER_COUNT(&reading->warnings, const char *); i++) {
        buffer_sized_text(out, BUFFER_ITEMS(&reading->warnings, const char *)[i]);
    }
}

// Returns whether its media are all still in the depot.
static bool read_results(struct reader *reader, struct asset_reading *reading) {
    struct span description = reader_sized(reader);
    buffer_append(&reading->description, description.bytes, description.size);
    bool whole = true;
    for (uint32_t left = reader_count(reader); left > 0; left--) {
        struct file *file = ARENA_ARRAY(reading->arena, struct file, 1);
        *file = (struct file){reader_text(reader, reading->arena), FILE_ASSET, span_of(""),
                              .foreign = true, .by_hash = true};
        file->hash = reader_fixed64(reader);
        buffer_append(&reading->media, (const void *)&file, sizeof(struct file *));
        whole = whole && depot_touch(reading->depot, file->hash);
    }
    for (uint32_t left = reader_count(reader); left > 0; left--) {
        asset_warn(reading, "%s", reader_text(reader, reading->arena));
    }
    return whole;
}

// Returns whether they still hold.
static bool read_footprints(struct reader *reader, struct footprints *footprints) {
    struct span paths = reader_sized(reader);
    buffer_append(&footprints->paths, paths.bytes, paths.size);
    buffer_string(&footprints->paths);
    footprints->stamp = reader_fixed64(reader);
    return footprints_stamp_now(footprints) == footprints->stamp;
}

static bool recall(struct asset_reading *reading, uint64_t key, struct footprints *footprints) {
    struct buffer receipt = {0};
    const char *path = depot_path(reading->depot, key, RECEIPT, reading->arena);
    bool found = path && disk_read(path, FILES_MAX_FILE_SIZE, &receipt, &(struct error){0});
    struct reader reader = reader_of(buffer_span(&receipt));
    bool holds = found && read_results(&reader, reading) && read_footprints(&reader, footprints) &&
                 reader_finished(&reader);
    if (!holds) {
        reading->description.size = reading->media.size = reading->warnings.size = 0;
        footprints->paths.size = footprints->stamp = 0;
    }
    buffer_free(&receipt);
    return holds;
}

static bool check_baking(const struct asset_reading *baking, uint64_t hash, struct error *error) {
    if (baking->mishap.code != ERROR_NONE) {
        *error = baking->mishap;
        return false;
    }
    return BUFFER_ITEMS(&baking->sources, const struct file *)[0]->hash == hash ||
           error_set(error, ERROR_MISMATCH, "%s has changed since the match read it", baking->name);
}

// All that it allocates is given back, as a worker lives on long after.
static bool bake(struct buffer *receipt, const struct asset_reading *reading, uint64_t hash,
                 struct footprints *footprints, struct error *error) {
    struct arena scratch = {0};
    struct asset_reading baking = {reading->name, .arena = &scratch, .files = reading->files,
                                   .to_depot = true, .depot = reading->depot};
    files_refresh(reading->files, footprints);
    bool baked = space_read(&baking, error) && check_baking(&baking, hash, error);
    files_refresh(reading->files, NULL);
    write_results(receipt, &baking);
    buffer_free(&baking.description);
    buffer_free(&baking.sources);
    buffer_free(&baking.media);
    buffer_free(&baking.warnings);
    arena_free(&scratch);
    malloc_trim(0);
    return baked;
}

bool bakery_bake(struct asset_reading *reading, uint64_t hash, struct footprints *footprints,
                 struct error *error) {
    uint64_t key = key_of(reading, hash);
    if (recall(reading, key, footprints)) {
        return true;
    }
    struct buffer receipt = {0};
    bool baked = bake(&receipt, reading, hash, footprints, error);
    if (baked) {
        struct reader reader = reader_of(buffer_span(&receipt));
        read_results(&reader, reading);
        buffer_sized(&receipt, footprints->paths.bytes, footprints->paths.size);
        buffer_fixed64(&receipt, footprints->stamp);
        depot_put(reading->depot, key, RECEIPT, buffer_span(&receipt), &(struct error){0});
    }
    buffer_free(&receipt);
    return baked;
}
