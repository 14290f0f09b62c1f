"""Each script, by the name of its recording. All take a listener and a fresh folder."""

from tests.release import tour_classes, tour_commands, tour_games, tour_settings
from tests.release.visiting import running


def _on_a_site(tour, **settings):
    def run(listener, folder, **database):
        with running(listener, data=folder, **settings, **database) as site:
            tour(site)

    return run


TOURS = {
    "games": _on_a_site(tour_games.tour),
    "classes": _on_a_site(tour_classes.tour),
    "settings": _on_a_site(tour_settings.tour, **tour_settings.SETTINGS),
    "commands": tour_commands.tour,
}
