"""Tabs that are wiped and used again, since a new one costs more than most tests do."""

from collections import defaultdict

from playwright.sync_api import BrowserContext, Keyboard, Mouse, Page

BLANK = "/healthz"
"""A page of the site with no scripts or styles."""
_DESKTOP = {"width": 1280, "height": 720}
_USUAL_OPTIONS = {"base_url", "java_script_enabled", "has_touch", "is_mobile", "locale"}
# Wiping does not undo these, so a test that calls one has its tabs closed.
_LASTING = {
    BrowserContext: ("add_init_script", "grant_permissions", "new_cdp_session", "set_offline"),
    Keyboard: ("down",),
    Mouse: ("down",),
    Page: ("add_init_script", "route", "set_extra_http_headers"),
}


class Tabs:
    def __init__(self, browser, monkeypatch):
        self._browser, self._idle, self._taken = browser, defaultdict(list), []
        self._spoiled = False
        self._new_session = BrowserContext.new_cdp_session
        for owner, names in _LASTING.items():
            for name in names:
                monkeypatch.setattr(owner, name, self._spoiling(getattr(owner, name)))
        monkeypatch.setattr(Page, "clock", property(self._spoiling(Page.clock.fget)))

    def take(self, viewport=_DESKTOP, **options):
        """A tab with no cookies or storage, in a context of its own with these options."""
        kind = repr(sorted(options.items())) if options.keys() <= _USUAL_OPTIONS else None
        page = self._idle[kind].pop() if self._idle[kind] else self._new(viewport, options)
        if page.viewport_size != viewport:
            page.set_viewport_size(viewport)
        # This hides the toolbar, which takes a third of a page load to draw.
        page.set_window_state("fullscreen")
        self._taken.append((page, kind))
        return page

    def give_back(self):
        taken, spoiled, self._taken, self._spoiled = self._taken, self._spoiled, [], False
        for page, kind in taken:
            if spoiled or not kind or page.context.pages != [page]:
                page.context.close()
            else:
                _wipe(page)
                self._idle[kind].append(page)

    def _new(self, viewport, options):
        context = self._browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(15_000)
        page = context.new_page()
        session, resize = self._new_session(context, page), page.set_viewport_size
        window = {"windowId": session.send("Browser.getWindowForTarget")["windowId"]}

        def set_window_state(state):
            session.send("Browser.setWindowBounds", window | {"bounds": {"windowState": state}})

        def set_viewport_size(size):
            set_window_state("normal")
            resize(size)

        page.set_window_state, page.set_viewport_size = set_window_state, set_viewport_size
        return page

    def _spoiling(self, method):
        def spoil(*arguments, **options):
            self._spoiled = True
            return method(*arguments, **options)

        return spoil


def _wipe(page):
    page.goto(BLANK)
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.context.clear_cookies()
    page.mouse.move(0, 0)
    page.emulate_media(media="null", color_scheme="light", reduced_motion="no-preference")
