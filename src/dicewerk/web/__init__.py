"""The page, and its routes on a server or in the browser itself."""

from dicewerk import host

if host.IS_BROWSER:
    from dicewerk.web.archive_imports import read_modules_once

    read_modules_once()
