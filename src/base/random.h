// Random numbers: ChaCha8, so that a bot that sees many draws still cannot predict the next.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What a seed's text becomes. It is as secret as the seed.
struct random_key {
    uint32_t words[8];
};

// One of a key's independent streams. `position` is all that changes: save it, and set it to load.
struct random {
    struct random_key key;
    uint64_t stream;
    uint64_t position;    // How many 32-bit words have been drawn.
    uint64_t block_count; // One more than the number of the block below; 0 for none yet.
    uint32_t block[16];
};

struct random_key random_key_of(const char *seed);
void random_start(struct random *random, const struct random_key *key, uint64_t stream);

uint32_t random_word(struct random *random);
uint64_t random_bits(struct random *random);

// Evenly from [0, bound). A bound of 0 stands for 2^64.
uint64_t random_below(struct random *random, uint64_t bound);

// Evenly from [0, 1).
double random_fraction(struct random *random);
