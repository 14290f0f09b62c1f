"""What a classroom needs to know of each game, beyond its rules and its coach."""

from webapp.classroom.teaching_aids import escape, gopher
from webapp.classroom.teaching_aids.protocol import TeachingAids

TEACHING_AIDS: dict[str, TeachingAids] = {"gopher": gopher.AIDS, "escape": escape.AIDS}
