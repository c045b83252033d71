"""The system's own Firefox, which Playwright drives through WebDriver BiDi. It talks to nothing but the test server."""

import os
import shutil

PREFERENCES = {
    "ui.prefersReducedMotion": 1,  # Firefox's BiDi cannot emulate it
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # no DNS over HTTPS either
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.server": "",
}
# The first lets the preference for remote settings count. With the second, Firefox stops rather than connect elsewhere.
ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}


def launch_firefox(playwright):
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=shutil.which("firefox-esr") or shutil.which("firefox"),
        firefox_user_prefs=PREFERENCES,
        env=os.environ | ENVIRONMENT,
    )
    browser.new_context().close()  # this fails if Playwright asks for more of BiDi than this Firefox has
    return browser
