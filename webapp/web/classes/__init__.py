"""The routes of a class: for students, the host, and the projector."""

from webapp.web.classes import (
    dashboard,
    debrief,
    editor,
    hosting,
    join,
    printing,
    projector,
    results,
    seat,
    shared,
    students,
)

BLUEPRINTS = (
    shared.blueprint,
    hosting.blueprint,
    join.blueprint,
    seat.blueprint,
    dashboard.blueprint,
    students.blueprint,
    results.blueprint,
    debrief.blueprint,
    editor.blueprint,
    printing.blueprint,
    projector.blueprint,
)
