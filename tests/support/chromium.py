"""The system's own Chromium, with nothing running that a test does not use."""

import shutil

# The first is the same engine without a window to draw, and loads a page with less work.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# For each window, Chromium would load its own toolbar as web pages, and start a spare process that no test uses.
UNUSED_FEATURES = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "WebUIReloadButton"
)
# The flag replaces Playwright's own, so those of its features are repeated that ask other hosts or hold back a page.
RESTLESS_FEATURES = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    f"--disable-features={UNUSED_FEATURES},{RESTLESS_FEATURES}",
]


def chromium_options():
    return {"executable_path": next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None), "args": CHROMIUM_FLAGS}
