#include "server/lull.h"

void lull_count(struct lull *lull, bool is_input, uint64_t now_ms) {
    uint64_t age = now_ms - lull->window_began_ms;
    if (age >= LULL_WINDOW_MS) {
        bool was_thick =
            age / LULL_WINDOW_MS == 1 && lull->inputs >= LULL_LEAST_INPUTS && lull->turns == 0;
        *lull = (struct lull){now_ms, .was_thick = was_thick};
    }
    *(is_input ? &lull->inputs : &lull->turns) += 1;
}

bool lull_is_kept(const struct lull *lull, uint64_t now_ms) {
    return lull->was_thick && lull->turns == 0 &&
           (now_ms - lull->window_began_ms) / LULL_WINDOW_MS <= 1;
}
