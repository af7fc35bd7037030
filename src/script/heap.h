// A Lua VM's private heap, which can be put back as it was.
//
// Everything that a VM knows is in its heap. So a copy taken once the game is loaded turns a used
// VM into a fresh one in a few microseconds, whatever happened to it, where loading takes hundreds.
#pragma once

#include "base/buffer.h"

// Small pieces are cut from one region, and are reused only for their own size. The region is
// therefore modest: what does not fit goes to malloc, which merges what is freed.
enum {
    HEAP_GRAIN = 16,
    HEAP_SMALL_SIZE = 2048,
    HEAP_REGION_SIZE = 2 << 20
};

// What allocating changes, apart from the pieces' content.
struct heap_books {
    void *free_lists[HEAP_SMALL_SIZE / HEAP_GRAIN + 1]; // By size in grains.
    size_t cut;                                         // How much of the region has been used.
    size_t used;                                        // Bytes that Lua holds.
};

struct heap {
    struct heap_books books;
    uint8_t *region;
    struct heap_block *blocks; // Taken from malloc since the snapshot.
    struct heap_block *pinned; // Taken before it: they stay where they are until the heap is freed.
    struct heap_books saved_books;
    struct buffer saved_bytes;
};

void heap_start(struct heap *heap);
void heap_free(struct heap *heap);

// As lua_Alloc, except that `old_size` is 0 for a new piece. It never refuses: see shortage.h.
void *heap_resize(struct heap *heap, void *piece, size_t old_size, size_t size);

// A heap has at most one snapshot.
void heap_snapshot(struct heap *heap);
void heap_restore(struct heap *heap);
