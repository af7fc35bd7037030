// Media: the kinds of file that a viewer may fetch. Nothing else of a game's folder reaches one.
#pragma once

enum media_kind {
    MEDIA_NONE,
    MEDIA_PICTURE, // A browser can show it as it is.
    MEDIA_SPRITE,  // The client decodes it.
    MEDIA_SPACE,   // The 3D client decodes it.
    MEDIA_SOUND,
};

// Each goes by the name's ending. The type is NULL for MEDIA_NONE.
enum media_kind assets_media_kind(const char *name);
const char *assets_media_type(const char *name);
