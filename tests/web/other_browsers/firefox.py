"""Firefox, through Marionette: WebDriver's commands on a socket, with no driver to install."""

import json
import socket
from contextlib import contextmanager, suppress
from functools import partial

from tests.support.programs import find_program
from tests.support.server import free_port, wait_until
from tests.web.other_browsers.webdriver import Browser, DriverError, running

_NO_CALLS_HOME = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# One site needs one process for its pages, and nobody watches the frames.
_THRIFTY = {
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "layout.frame_rate": 15,
    "network.process.enabled": False,
}


@contextmanager
def firefox(folder, server):
    program, port = find_program("firefox-esr", "firefox"), free_port()
    preferences = _NO_CALLS_HOME | _THRIFTY | {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = server.port
    (folder / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(it)});\n' for name, it in preferences.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1", MOZ_CRASHREPORTER_DISABLE="1"),
        wait_until(partial(_connect, port), 90) as connection,
        connection.makefile("rwb") as stream,
    ):
        _receive(stream)  # Its greeting.
        _send(stream, "NewSession")
        yield Browser(partial(_send, stream))


def _connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), timeout=90)


def _send(stream, command, **parameters):
    message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
    stream.write(b"%d:%s" % (len(message), message))
    stream.flush()
    _, _, error, result = _receive(stream)
    if error:
        raise DriverError(error["message"])
    return result.get("value")


def _receive(stream):
    length = b""
    while (digit := stream.read(1)).isdigit():
        length += digit
    return json.loads(stream.read(int(length)))
