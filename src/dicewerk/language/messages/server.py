"""The web server."""

MESSAGES = {
    "running": ("dicewerk is running at {address}", "dicewerk läuft unter {address}"),
    "other_devices": ("A phone on this network can open {address}", "Ein Handy in diesem Netz öffnet {address}"),
    "how_to_stop": ("Ctrl-C stops it.", "Strg-C beendet es."),
    "port_in_use": (
        "Port {port} is already in use. Stop the other program, or try --port {other}.",
        "Port {port} ist schon belegt. Beende das andere Programm oder versuch --port {other}.",
    ),
    "cannot_listen": (
        "The server cannot listen on {host}, port {port}: {reason}",
        "Der Server kann {host}, Port {port} nicht öffnen: {reason}",
    ),
    "busy": (
        "The server is busy with other requests. Try again in a moment.",
        "Der Server ist mit anderen Anfragen ausgelastet. Versuch es gleich noch einmal.",
    ),
    "timeout": (
        "This takes more than the server's limit of {seconds} s. Ask for less, or use the command line.",
        "Das dauert länger als die {seconds} s, die der Server erlaubt. Verlang weniger oder nimm die Kommandozeile.",
    ),
    "too_large": (
        "The request is larger than the server's limit of {megabytes} MB. The command line takes larger files.",
        "Die Anfrage ist größer als die {megabytes} MB, die der Server erlaubt. Die Kommandozeile nimmt mehr.",
    ),
    "not_json": (
        "The options must be a JSON object, sent as application/json.",
        "Die Optionen müssen ein JSON-Objekt sein, gesendet als application/json.",
    ),
    "missing_option": ('The option "{option}" is missing.', "Die Option „{option}“ fehlt."),
    "unknown_option": (
        'This route has no option "{option}". /openapi.json lists its options.',
        "Diese Route hat keine Option „{option}“. /openapi.json nennt ihre Optionen.",
    ),
    "bad_option": (
        'The option "{option}" cannot have this value. /openapi.json says which it can.',
        "Die Option „{option}“ kann diesen Wert nicht haben. /openapi.json nennt die möglichen.",
    ),
    "no_route": (
        "There is no such route for this method. /openapi.json lists the routes.",
        "Diese Route gibt es für diese Methode nicht. /openapi.json nennt die Routen.",
    ),
}
