"""The ready unit on paper."""

from flask import Blueprint

blueprint = Blueprint("unit_papers", __name__, url_prefix="/print")
