"""The models, as Wavefront files with one library of materials."""

import json
from collections.abc import Iterator

from . import guns, palette, props, robot
from .shapes import Point, Shape

LIBRARY = "arena.mtl"


def lines(shape: Shape, decimals: int) -> Iterator[str]:
    """A corner comes just before its first face, so that counting back takes few digits."""
    numbers: dict[Point, int] = {}
    material = None
    for face in shape.faces:
        if face.material != material:
            material = face.material
            yield f"usemtl {material}"
        for x, y, z in face.corners:
            if (x, y, z) not in numbers:
                numbers[x, y, z] = len(numbers)
                upright = x, z, -y  # In the file, y is up.
                yield "v " + " ".join(f"{round(it, decimals) + 0:g}" for it in upright)
        yield "f " + " ".join(str(numbers[corner] - len(numbers)) for corner in face.corners)


def wavefront(objects: dict[str, Shape], decimals: int) -> bytes:
    body = (line for name, it in objects.items() for line in (f"o {name}", *lines(it, decimals)))
    return "\n".join([f"mtllib {LIBRARY}", *body, ""]).encode()


def files() -> dict[str, bytes]:
    still = guns.shapes() | props.shapes()
    return {
        **{f"models/{name}.obj": wavefront({name: shape}, 2) for name, shape in still.items()},
        "models/robot.obj": wavefront(robot.frames(), 1),
        "models/robot.json": json.dumps(robot.SETTINGS).encode() + b"\n",
        f"models/{LIBRARY}": palette.library().encode(),
    }
