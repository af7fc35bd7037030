"""The maps, as TrenchBroom would save them."""

from . import foundry, skyway


def files() -> dict[str, bytes]:
    plans = {"foundry": foundry.build(), "skyway": skyway.build()}
    return {f"maps/{name}.map": plan.text().encode() for name, plan in plans.items()}
