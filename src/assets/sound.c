// Sounds, which only a client decodes.
#include "assets/asset.h"

#include "assets/media.h"

bool sound_read(struct asset_reading *reading, struct error *error) {
    if (assets_media_kind(reading->name) != MEDIA_SOUND) {
        return error_set(error, ERROR_VALUE, "the sound '%s' is not a WAV, Ogg, MP3 or FLAC file",
                         reading->name);
    }
    return asset_read_file(reading, reading->name, error) &&
           asset_add_media(reading, reading->name);
}
