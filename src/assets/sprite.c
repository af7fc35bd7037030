#include "assets/asset.h"

bool sprite_read(struct asset_reading *reading, struct error *error) {
    return error_set(error, ERROR_VALUE, "'%s' is not a kind of sprite that Fray reads",
                     reading->name);
}
