#include "script/heap.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "base/shortage.h"

// A piece that is not in the region.
struct heap_block {
    struct heap_block *next;
    struct heap_block **link; // What points to this block; NULL once it is pinned.
    size_t size;
    alignas(max_align_t) uint8_t bytes[];
};

static void *add_block(struct heap *heap, size_t size) {
    struct heap_block *block = memory_resize(NULL, sizeof *block + size);
    *block = (struct heap_block){.next = heap->blocks, .link = &heap->blocks, .size = size};
    if (block->next) {
        block->next->link = &block->next;
    }
    heap->blocks = block;
    return block->bytes;
}

static void remove_block(uint8_t *bytes) {
    struct heap_block *block = (void *)(bytes - offsetof(struct heap_block, bytes));
    if (block->link) {
        *block->link = block->next;
        if (block->next) {
            block->next->link = block->link;
        }
        free(block);
    }
}

static size_t grains_in(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static void *take(struct heap *heap, size_t size) {
    if (size > HEAP_SMALL_SIZE) {
        return add_block(heap, size);
    }
    struct heap_books *books = &heap->books;
    size_t grains = grains_in(size);
    void **piece = books->free_lists[grains];
    if (piece) {
        books->free_lists[grains] = *piece;
        return piece;
    }
    if (books->cut + grains * HEAP_GRAIN > HEAP_REGION_SIZE) {
        return add_block(heap, size);
    }
    void *fresh = heap->region + books->cut;
    books->cut += grains * HEAP_GRAIN;
    return fresh;
}

static void give_back(struct heap *heap, void *piece, size_t size) {
    if ((uintptr_t)piece - (uintptr_t)heap->region < HEAP_REGION_SIZE) {
        void **list = &heap->books.free_lists[grains_in(size)];
        *(void **)piece = *list;
        *list = piece;
    } else {
        remove_block(piece);
    }
}

void heap_start(struct heap *heap) {
    // Mapped apart, so that the part that is never used takes no memory.
    void *region =
        mmap(NULL, HEAP_REGION_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    shortage_check(region == MAP_FAILED);
    madvise(region, HEAP_REGION_SIZE, MADV_NOHUGEPAGE);
    *heap = (struct heap){.region = region};
}

void *heap_resize(struct heap *heap, void *piece, size_t old_size, size_t size) {
    void *resized = size > 0 ? take(heap, size) : NULL;
    if (piece) {
        if (resized) {
            memcpy(resized, piece, size < old_size ? size : old_size);
        }
        give_back(heap, piece, old_size);
    }
    heap->books.used += size - old_size;
    return resized;
}

void heap_snapshot(struct heap *heap) {
    buffer_append(&heap->saved_bytes, heap->region, heap->books.cut);
    for (struct heap_block *block = heap->blocks; block; block = block->next) {
        block->link = NULL;
        buffer_append(&heap->saved_bytes, block->bytes, block->size);
    }
    heap->pinned = heap->blocks;
    heap->blocks = NULL;
    heap->saved_books = heap->books;
}

static void free_blocks(struct heap_block *block) {
    while (block) {
        struct heap_block *next = block->next;
        free(block);
        block = next;
    }
}

void heap_restore(struct heap *heap) {
    free_blocks(heap->blocks);
    heap->blocks = NULL;
    heap->books = heap->saved_books;
    memcpy(heap->region, heap->saved_bytes.bytes, heap->books.cut);
    const uint8_t *saved = heap->saved_bytes.bytes + heap->books.cut;
    for (struct heap_block *block = heap->pinned; block; block = block->next) {
        memcpy(block->bytes, saved, block->size);
        saved += block->size;
    }
}

void heap_free(struct heap *heap) {
    free_blocks(heap->blocks);
    free_blocks(heap->pinned);
    munmap(heap->region, HEAP_REGION_SIZE);
    buffer_free(&heap->saved_bytes);
    *heap = (struct heap){0};
}
