#include "assets/asset.h"

bool level_read(struct asset_reading *reading, struct error *error) {
    return error_set(error, ERROR_VALUE, "'%s' is not a kind of level that Fray reads",
                     reading->name);
}
