import tempfile
from pathlib import Path

import pytest
from engines import BASE, Podman, use_images
from image_files import base_files


@pytest.fixture(scope="session")
def installed_podman():
    with tempfile.TemporaryDirectory() as folder:  # Podman refuses a path as long as pytest's.
        podman = Podman(Path(folder))
        try:
            podman.import_files(BASE, base_files(), "ENV GREETING=from the image")
            podman.require_containers()
            yield podman
        finally:
            podman.close()


@pytest.fixture
def podman(installed_podman, fray):
    """Python and C have a base image. No container may be left after the test."""
    use_images(fray, python=BASE, c=BASE)
    yield installed_podman
    assert installed_podman.containers() == []
