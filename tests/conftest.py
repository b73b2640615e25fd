import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")
pytest.register_assert_rewrite("decoding", "projects")

from projects import QUICK, THREE_CHAPTERS, Project  # noqa: E402


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def silent_original(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("silent")).write(THREE_CHAPTERS)
    project.run("render", *QUICK)
    return project


@pytest.fixture
def rendered(silent_original, tmp_path):
    """Three chapters, already rendered with `QUICK`, to change at will."""
    return silent_original.copy(tmp_path / "copy")
