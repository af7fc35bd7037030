"""Foundry: a casting hall, and a ring of six rooms around it, on two storeys.

stairwell   control    boilers
cistern      hall      turbine
             yard
"""

from ..plan import Plan
from . import cistern, hall, north, turbine, yard

LAYERS = {
    "Casting hall": hall.build,
    "Cistern": cistern.build,
    "Stairwell": north.stairwell,
    "Control room": north.control_room,
    "Boiler room": north.boiler_room,
    "Turbine room": turbine.build,
    "Yard": yard.build,
}


def build() -> Plan:
    plan = Plan(
        message="Foundry",
        wateralpha=0.6,
        _minlight=24,
        _minlight_color=(210, 215, 255),
        _sunlight=170,
        _sunlight_color=(255, 206, 150),
        _sun_mangle=(24, -44, 0),
        _sunlight2=140,
        _sunlight2_color=(160, 184, 255),
    )
    for name, fill in LAYERS.items():
        plan.layer(name)
        fill(plan)
    return plan
