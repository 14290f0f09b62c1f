"""Every group of routes, under the name that `url_for` knows it by."""

from webapp.web.challenges.race import blueprint as race
from webapp.web.challenges.replays import blueprint as replays
from webapp.web.challenges.routes import blueprint as challenges
from webapp.web.classroom.assignments.host_routes import blueprint as assignments
from webapp.web.classroom.assignments.markbook import blueprint as markbook
from webapp.web.classroom.assignments.student_routes import blueprint as own_assignments
from webapp.web.classroom.checks.host_routes import blueprint as checks
from webapp.web.classroom.checks.student_routes import blueprint as own_check
from webapp.web.classroom.classes.host_routes import blueprint as classes
from webapp.web.classroom.classes.student_routes import blueprint as own_class
from webapp.web.classroom.dashboard import blueprint as dashboard
from webapp.web.classroom.editor import blueprint as editor
from webapp.web.classroom.printouts import blueprint as printouts
from webapp.web.classroom.projector import blueprint as projector
from webapp.web.classroom.questions.host_routes import blueprint as questions
from webapp.web.classroom.questions.student_routes import blueprint as own_question
from webapp.web.classroom.rounds.debrief import blueprint as debrief
from webapp.web.classroom.rounds.host_routes import blueprint as rounds
from webapp.web.classroom.rounds.student_routes import blueprint as own_round
from webapp.web.classroom.seats.host_routes import blueprint as seats
from webapp.web.classroom.seats.roster_routes import blueprint as roster
from webapp.web.classroom.seats.strip import blueprint as strip
from webapp.web.classroom.seats.student_routes import blueprint as join
from webapp.web.course.guide import blueprint as guide
from webapp.web.course.routes import blueprint as course
from webapp.web.course.trail import blueprint as trail
from webapp.web.daily import blueprint as daily
from webapp.web.exercises import blueprint as exercises
from webapp.web.games.analyse import blueprint as analyse
from webapp.web.games.hints import blueprint as hints
from webapp.web.games.history import blueprint as history
from webapp.web.games.links import blueprint as links
from webapp.web.games.review import blueprint as review
from webapp.web.games.routes import blueprint as games
from webapp.web.home import blueprint as home
from webapp.web.person.routes import blueprint as person
from webapp.web.privacy import blueprint as privacy

BLUEPRINTS = (
    *(home, person, daily, course, guide, trail, exercises),
    *(games, links, hints, review, analyse, history),
    *(challenges, race, replays),
    *(dashboard, projector, editor, printouts),
    *(classes, own_class, seats, roster, join, strip),
    *(rounds, own_round, debrief),
    *(assignments, own_assignments, markbook, questions, own_question),
    *(checks, own_check),
    privacy,
)
