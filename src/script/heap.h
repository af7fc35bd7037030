// A Lua VM's private heap, which can be put back as it was.
//
// Everything that a VM knows is in its heap. So a copy taken once the game is loaded turns a used
// VM into a fresh one in a few microseconds, whatever happened to it, where loading takes hundreds.
#pragma once

#include "base/buffer.h"

enum {
    HEAP_GRAIN = 16,
    HEAP_SMALL_SIZE = 2048
};

// What allocating changes, apart from the blocks' content.
struct heap_books {
    void *free_lists[HEAP_SMALL_SIZE / HEAP_GRAIN + 1]; // Of small pieces, by size in grains.
    uint8_t *next;                                      // The unused part of the newest chunk.
    size_t left;
    size_t used;     // Bytes that Lua holds.
    size_t reserved; // Bytes taken from the system, which include the free lists.
};

// A zeroed heap is ready for use.
struct heap {
    struct heap_books books;
    struct heap_block *blocks; // Taken since the snapshot.
    struct heap_block *pinned; // Taken before it: they stay where they are until the heap is freed.
    struct heap_books saved_books;
    struct buffer saved_bytes;
};

// As lua_Alloc, except that `old_size` is 0 for a new piece. Returns NULL if the system refuses.
void *heap_resize(struct heap *heap, void *piece, size_t old_size, size_t size);

// At most once.
void heap_snapshot(struct heap *heap);
void heap_restore(struct heap *heap);
void heap_free(struct heap *heap);
