"""A person's browser without scripts, or a bot, over Flask's test client."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup

JSON = {"Accept": "application/json"}


class Player:
    def __init__(self, app):
        self.client = app.test_client()
        self.url = "/"
        self.response = self.page = None

    def get(self, path):
        """As a bot."""
        return self.client.get(path, headers=JSON)

    def post(self, path, **fields):
        """As a bot."""
        return self.client.post(path, data=fields, headers=JSON)

    def start(self, game="gopher", **fields):
        response = self.post("/games", game=game, **fields)
        assert response.status_code == 201, response.text
        return response.json

    def play(self, view, *moves):
        for move in moves:
            response = self.post(f"/games/{view['id']}/moves", move=move)
            assert response.status_code == 200, response.text
            view = response.json
        return view

    def visit(self, url):
        url = urljoin(self.url, url).partition("#")[0]
        return self._arrive(self.client.get(url, follow_redirects=True))

    def follow(self, selector):
        return self.visit(self.page.select_one(selector)["href"])

    def submit(self, button, **typed):
        """Presses a button of the current page: a tag, a CSS selector's match, or its words."""
        method, action, fields = self.form_of(button, **typed)
        where = {"data": fields} if method == "POST" else {"query_string": fields}
        return self._arrive(self.client.open(action, method=method, follow_redirects=True, **where))

    def form_of(self, button, **typed):
        """The method, URL and fields that pressing a button would send."""
        button = self._button(button) if isinstance(button, str) else button
        assert not button.has_attr("disabled")
        form = self._owner(button)
        fields, repeated = {}, {}
        for control in self.page.select("input[name], select[name], textarea[name]"):
            if self._owner(control) is not form:
                continue
            if control.get("type") in ("radio", "checkbox") and not control.has_attr("checked"):
                fields.setdefault(control["name"], None)
            else:
                values = repeated.setdefault(control["name"], [])
                values.append(_value(control))
                fields[control["name"]] = values if len(values) > 1 else values[0]
        assert typed.keys() <= fields.keys(), f"this form has only {list(fields)}"
        if button.get("name"):
            fields[button["name"]] = button.get("value", "")
        action = urljoin(self.url, button.get("formaction") or form.get("action", ""))
        sent = {name: value for name, value in (fields | typed).items() if value is not None}
        return form.get("method", "get").upper(), action.partition("#")[0], sent

    @property
    def text(self):
        return " ".join(self.page.select_one("main").get_text(" ").split())

    def _button(self, wanted):
        for button in self.page.select("button:not([type=button])"):
            if " ".join(button.get_text().lower().split()) == wanted.lower():
                return button
        button = self.page.select_one(wanted)
        assert button is not None, f"no button {wanted!r} on {self.url}"
        return button

    def _owner(self, control):
        named = control.get("form")
        return self.page.find("form", id=named) if named else control.find_parent("form")

    def _arrive(self, response):
        self.response, self.url = response, response.request.url
        self.page = BeautifulSoup(response.text, "html.parser")
        return self.page


def _value(control):
    if control.name == "textarea":
        return control.get_text().removeprefix("\n")
    if control.name == "select":
        option = control.select_one("option[selected]") or control.select_one("option")
        return option.get("value", option.get_text())
    return control.get("value", "on" if control.get("type") == "checkbox" else "")
