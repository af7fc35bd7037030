// Trials that a match of any entity game must pass.
#pragma once

#include "match_fixture.h"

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

// Plays and renders for ten seconds, of which the last five may allocate nothing.
static inline void fixture_play_steadily(struct fixture *fixture, struct scene *scene) {
    int rate = fixture->rules.game->tick_rate;
    int settled = 0;
    assert_true(watch_allocations(note_allocation, note_free));
    for (int tick = 0; tick < 10 * rate; tick++) {
        settled = tick <= 5 * rate ? allocation_count : settled;
        fixture_play(fixture->match, 1);
        assert_true(match_render(fixture->match, 0, scene));
    }
    assert_true(settled > 0);
    assert_int_equal(allocation_count, settled);
}

// Plays the match beside one that is loaded from its save.
static inline void fixture_play_beside_copy(struct fixture *fixture, int ticks) {
    struct match *copy = fixture_copy_match(fixture);
    fixture_play(fixture->match, ticks);
    fixture_play(copy, ticks);
    assert_same_hash(fixture->match, copy);
    match_free(copy);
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
