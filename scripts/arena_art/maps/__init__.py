"""The maps, as TrenchBroom would save them."""

from . import foundry, skyway, tramway, vault

MAPS = {
    "maps/foundry.map": foundry.build,
    "maps/skyway.map": skyway.build,
    "maps/vault.map": vault.build,
    "mods/riders/maps/tramway.map": tramway.build,
}


def files() -> dict[str, bytes]:
    return {name: build().text().encode() for name, build in MAPS.items()}
