// What a part of a 3D world is made of, as in include/fray/contents.h.

export const CONTENTS = {
  solid: 1 << 0,
  water: 1 << 1,
  slime: 1 << 2,
  lava: 1 << 3,
  clip: 1 << 4,
  body: 1 << 5,
  ladder: 1 << 6,
  sky: 1 << 7,
  slick: 1 << 8,
  opaque: 1 << 9,
} as const;
