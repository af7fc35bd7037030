import pytest
from course import write_course
from harness import Fray
from serving import Server


@pytest.fixture(scope="session")
def course_server(tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("course"), cache)
    with Server(fray, "--games", write_course(fray).parent) as server:
        yield server
