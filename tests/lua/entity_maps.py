"""Writes small 3D levels, as the text of a .map."""


def brush(faces, texture):
    """Each face is three points, clockwise as seen from outside."""
    lines = [
        " ".join(f"( {x} {y} {z} )" for x, y, z in face) + f" {texture} 0 0 0 1 1" for face in faces
    ]
    return "\n".join(["{", *lines, "}"])


def box_faces(mins, maxs):
    (x0, y0, z0), (x1, y1, z1) = mins, maxs
    return [
        [(x0, y0, z0), (x0, y1, z0), (x0, y0, z1)],
        [(x0, y0, z0), (x0, y0, z1), (x1, y0, z0)],
        [(x0, y0, z0), (x1, y0, z0), (x0, y1, z0)],
        [(x1, y1, z1), (x0, y1, z1), (x1, y1, z0)],
        [(x1, y1, z1), (x1, y1, z0), (x1, y0, z1)],
        [(x1, y1, z1), (x1, y0, z1), (x0, y1, z1)],
    ]


def box(mins, maxs, texture="stone"):
    return brush(box_faces(mins, maxs), texture)


def wedge(mins, maxs, texture="stone"):
    """Half of a box: its top rises from nothing at the least x to the full height."""
    (x0, y0, z0), (x1, y1, z1) = mins, maxs
    slope = [(x1, y1, z1), (x1, y0, z1), (x0, y1, z0)]
    return brush([*box_faces(mins, maxs)[1:5], slope], texture)


def entity(class_name, *brushes, **keys):
    pairs = [f'"{key}" "{value}"' for key, value in {"classname": class_name, **keys}.items()]
    return "\n".join(["{", *pairs, *brushes, "}", ""])


FLOOR = box((-1024, -1024, -16), (1024, 1024, 0))


def map_of(*entities, brushes=(), **world_keys):
    """A floor whose top is at 0, with more of the fixed world, and entities."""
    return "".join([entity("worldspawn", FLOOR, *brushes, **world_keys), *entities])
