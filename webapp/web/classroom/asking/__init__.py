"""The routes of a question to the whole class."""

from flask import Blueprint

blueprint = Blueprint("asking", __name__)
