// What a part of a 3D world is made of. A trace names the contents that stop it.
#pragma once

enum {
    FRAY_CONTENTS_SOLID = 1 << 0,
    FRAY_CONTENTS_WATER = 1 << 1,
    FRAY_CONTENTS_SLIME = 1 << 2,
    FRAY_CONTENTS_LAVA = 1 << 3,
    FRAY_CONTENTS_CLIP = 1 << 4, // Unseen. It stops players, but neither shots nor sight.
    FRAY_CONTENTS_BODY = 1 << 5, // An entity's box.

    // These go with others, or for a ladder, also alone.
    FRAY_CONTENTS_LADDER = 1 << 6,
    FRAY_CONTENTS_SKY = 1 << 7,
    FRAY_CONTENTS_SLICK = 1 << 8,
    FRAY_CONTENTS_OPAQUE = 1 << 9, // A solid that hides what is behind it, as glass does not.
};

enum {
    FRAY_MASK_LIQUID = FRAY_CONTENTS_WATER | FRAY_CONTENTS_SLIME | FRAY_CONTENTS_LAVA,
    FRAY_MASK_SHOT = FRAY_CONTENTS_SOLID | FRAY_CONTENTS_BODY,
    FRAY_MASK_PLAYER = FRAY_MASK_SHOT | FRAY_CONTENTS_CLIP,
};
