"""The routes of a question to the whole class."""

from flask import Blueprint

from webapp.web.classroom.asking import host, student

blueprint = Blueprint("asking", __name__)
blueprint.register_blueprint(host.blueprint)
blueprint.register_blueprint(student.blueprint)
