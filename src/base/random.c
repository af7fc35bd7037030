#include "base/random.h"

#include <string.h>

#include "base/hash.h"

enum {
    BLOCK_WORDS = 16,
    DOUBLE_ROUNDS = 4
};

struct random_key random_key_of(const char *seed) {
    struct random_key key;
    size_t size = strlen(seed);
    for (size_t i = 0; i < 8; i += 2) {
        // Each lane is spread over all 64 bits: XXH3 only adds a small salt to a short input.
        uint64_t bits = hash_more((i + 1) * 0x9e3779b97f4a7c15U, seed, size);
        key.words[i] = (uint32_t)bits;
        key.words[i + 1] = (uint32_t)(bits >> 32);
    }
    return key;
}

void random_start(struct random *random, const struct random_key *key, uint64_t stream) {
    random->key = *key;
    random->stream = stream;
    random->position = 0;
    random->block_count = 0;
}

static inline uint32_t rotate(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static inline void quarter_round(uint32_t *x, int a, int b, int c, int d) {
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

static void make_block(struct random *random, uint64_t number) {
    uint32_t input[BLOCK_WORDS] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    memcpy(&input[4], random->key.words, sizeof random->key.words);
    input[12] = (uint32_t)number;
    input[13] = (uint32_t)(number >> 32);
    input[14] = (uint32_t)random->stream;
    input[15] = (uint32_t)(random->stream >> 32);

    uint32_t x[BLOCK_WORDS];
    memcpy(x, input, sizeof x);
    for (int round = 0; round < DOUBLE_ROUNDS; round++) {
        quarter_round(x, 0, 4, 8, 12);
        quarter_round(x, 1, 5, 9, 13);
        quarter_round(x, 2, 6, 10, 14);
        quarter_round(x, 3, 7, 11, 15);
        quarter_round(x, 0, 5, 10, 15);
        quarter_round(x, 1, 6, 11, 12);
        quarter_round(x, 2, 7, 8, 13);
        quarter_round(x, 3, 4, 9, 14);
    }
    for (int i = 0; i < BLOCK_WORDS; i++) {
        random->block[i] = x[i] + input[i];
    }
    random->block_count = number + 1;
}

uint32_t random_word(struct random *random) {
    uint64_t number = random->position / BLOCK_WORDS;
    if (random->block_count != number + 1) {
        make_block(random, number);
    }
    return random->block[random->position++ % BLOCK_WORDS];
}

uint64_t random_bits(struct random *random) {
    uint64_t high = random_word(random);
    return high << 32 | random_word(random);
}

// Draws that would favour some results are thrown away.
uint64_t random_below(struct random *random, uint64_t bound) {
    if (bound == 0) {
        return random_bits(random);
    }
    if (bound <= UINT32_MAX) {
        uint32_t small = (uint32_t)bound;
        uint64_t product;
        do {
            product = random_word(random) * bound;
        } while ((uint32_t)product < small && (uint32_t)product < -small % small);
        return product >> 32;
    }
    uint64_t bits;
    do {
        bits = random_bits(random);
    } while (bits < -bound % bound);
    return bits % bound;
}

double random_fraction(struct random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}
