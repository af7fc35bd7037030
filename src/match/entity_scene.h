// The default scene in pieces, so that all the views of a 3D level can share most of it. Each draws
// into the scene of the call in progress.
#pragma once

#include "match/entities.h"

// The grid and the background.
void entities_draw_stage(const struct entities *entities);

// All that a spectator sees. For each item, `hidden` gains a uint64_t: those of the `seats`
// seats that cannot see it, as seat_bit.
void entities_draw_shared(struct entities *entities, uint64_t seats, struct buffer *hidden);

// Extends such a list to the scene's last item.
void entities_hide_new_items(const struct entities *entities, uint64_t seats,
                             struct buffer *hidden);

// The entities that are visible to this seat alone.
void entities_draw_private(const struct entities *entities, int seat);
