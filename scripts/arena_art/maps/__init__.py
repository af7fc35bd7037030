"""The maps, as TrenchBroom would save them."""

from . import foundry


def files() -> dict[str, bytes]:
    return {"maps/foundry.map": foundry.build().text().encode()}
