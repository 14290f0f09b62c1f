"""The routes of challenges."""

from flask import Blueprint

from webapp.web.challenges import making, managing, playing, race, replays

blueprint = Blueprint("challenges", __name__)
for _module in (making, playing, race, replays, managing):
    blueprint.register_blueprint(_module.blueprint)
