"""Finding Chromium, and the options to start it with."""

import shutil

import pytest

from tests.web.browser.pages import HOST

# Unseen, yet started afresh for every visitor or page.
_WASTEFUL = [
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]
# Chromium heeds only the last --disable-features, so ours must repeat Playwright's.
_OFF_IN_PLAYWRIGHT = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
OPTIONS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    # Two fewer processes to pass messages between.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    f"--disable-features={','.join(_WASTEFUL + _OFF_IN_PLAYWRIGHT)}",
]


def find_chromium():
    """Skips the test if it is missing."""
    # The shell is the same browser without its window, and runs these tests in much less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(
        "Browser tests need Chromium on PATH. On Debian: apt install chromium-headless-shell"
    )
