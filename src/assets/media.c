#include "assets/media.h"

#include "base/text.h"

struct medium {
    const char *ending, *type;
    enum media_kind kind;
};

static const struct medium MEDIA[] = {
    {".svg", "image/svg+xml", MEDIA_PICTURE},
    {".png", "image/png", MEDIA_PICTURE},
    {".apng", "image/apng", MEDIA_PICTURE},
    {".webp", "image/webp", MEDIA_PICTURE},
    {".gif", "image/gif", MEDIA_PICTURE},
    {".jpg", "image/jpeg", MEDIA_PICTURE},
    {".jpeg", "image/jpeg", MEDIA_PICTURE},
    {".ase", "application/octet-stream", MEDIA_SPRITE},
    {".aseprite", "application/octet-stream", MEDIA_SPRITE},
    {".spr", "application/octet-stream", MEDIA_SPRITE},
    {".tga", "application/octet-stream", MEDIA_SPACE},
    {".baked", "application/octet-stream", MEDIA_SPACE},
    {".wav", "audio/wav", MEDIA_SOUND},
    {".ogg", "audio/ogg", MEDIA_SOUND},
    {".opus", "audio/ogg", MEDIA_SOUND},
    {".mp3", "audio/mpeg", MEDIA_SOUND},
    {".flac", "audio/flac", MEDIA_SOUND},
    {0},
};

static const struct medium *find_medium(const char *name) {
    const struct medium *medium = MEDIA;
    while (medium->ending && !text_ends_with(name, medium->ending)) {
        medium++;
    }
    return medium;
}

enum media_kind assets_media_kind(const char *name) {
    return find_medium(name)->kind;
}

const char *assets_media_type(const char *name) {
    return find_medium(name)->type;
}
