"""Readers of Spanish, and its words, whatever the catalog says today."""

from tests.support.player import Player
from webapp.sentences import msg, speaking
from webapp.sentences.catalog import language_of


def in_spanish(english, **arguments):
    with speaking(language_of("es")):
        words = str(msg(english, **arguments))
    assert words != str(msg(english, **arguments)), f"no Spanish for {english!r}"
    return words


def prefer(player, header):
    player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = header
    return player


def spanish_player(app):
    return prefer(Player(app), "es")


def language_shown(response):
    """The tag on which a page's header, its `lang` and its words agree."""
    tag = response.headers["Content-Language"]
    skip = "Skip to the content"
    assert f'<html lang="{tag}">' in response.text
    assert (skip if tag == "en" else in_spanish(skip)) in response.text
    return tag
