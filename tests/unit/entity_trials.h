// Trials that a match of any entity game must pass.
#pragma once

#include "entity_fixture.h"

static inline void fixture_play(struct match *match, int ticks) {
    for (uint64_t asked; ticks > 0; ticks--) {
        match_ask(match, &asked);
        match_step(match);
        assert_sound(match);
    }
}

// The sanitizer's own hook: compilers differ in the header that declares it.
int watch_allocations(
    void (*allocated)(const volatile void *, size_t),
    void (*freed)(const volatile void *)) __asm__("__sanitizer_install_malloc_and_free_hooks");

static int allocation_count;

static inline void note_allocation(const volatile void *memory, size_t size) {
    allocation_count++;
}

static inline void note_free(const volatile void *memory) {
}

static inline void fixture_count_allocations(void) {
    assert_true(watch_allocations(note_allocation, note_free));
}

// Returns whether it loaded. If so, it may fail, but must not crash.
static inline bool try_saved(struct fixture *fixture, struct span saved) {
    struct scene scene = {0};
    uint64_t ignored;
    struct match *match = match_resume(&fixture->setup, saved);
    bool loaded = !match_failure(match);
    for (int tick = 0; tick < 2; tick++) {
        match_render(match, 0, &scene);
        match_step(match);
        match_hash(match, &ignored);
    }
    match_free(match);
    scene_free(&scene);
    return loaded;
}

// Cuts the match's save short at each byte, and spoils each byte.
static inline void fixture_damage_saves(struct fixture *fixture) {
    struct buffer saved = {0};
    struct random random = seeded("damage");
    assert_true(match_save(fixture->match, &saved));
    assert_true(try_saved(fixture, buffer_span(&saved)));
    for (size_t place = 0; place < saved.size; place++) {
        uint8_t sound = saved.bytes[place];
        assert_false(try_saved(fixture, (struct span){saved.bytes, place}));
        saved.bytes[place] = (uint8_t)random_bits(&random);
        try_saved(fixture, buffer_span(&saved));
        saved.bytes[place] = sound;
    }
    buffer_free(&saved);
}
