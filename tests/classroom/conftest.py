import pytest

from tests.classroom.school import Teacher


@pytest.fixture
def teacher(app):
    return Teacher(app)


@pytest.fixture
def ada(teacher):
    return teacher.admit("Ada")


@pytest.fixture
def bo(teacher):
    return teacher.admit("Bo")
