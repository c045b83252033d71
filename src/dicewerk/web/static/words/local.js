// The words of the page that runs Python in the browser, in English and German.

export default {
  "loading.python": ["Loading Python for the dice …", "Python für die Würfel wird geladen …"],
  "loading.flint": ["Loading exact odds …", "Exakte Chancen werden geladen …"],
  "loading.numpy": ["Loading series and statistics …", "Serien und Statistik werden geladen …"],
  "loading.calamine": ["Loading the reader of workbooks …", "Der Tabellenleser wird geladen …"],
  "loading.charts": ["Loading charts …", "Diagramme werden geladen …"],
  startingPython: ["Starting Python …", "Python startet …"],
  downloadFailed: [
    "A part of dicewerk could not be loaded. Check the connection, and try again.",
    "Ein Teil von dicewerk ließ sich nicht laden. Prüf die Verbindung und versuch es noch einmal.",
  ],
  downloadGone: [
    "A part of dicewerk is missing from this site, perhaps after an update. Try again to load the page anew.",
    "Auf dieser Website fehlt ein Teil von dicewerk, vielleicht nach einem Update. Ein neuer Versuch lädt die Seite neu.",
  ],
  cannotRun: [
    "This browser cannot run dicewerk, which needs WebAssembly and module workers. Update it, or use another one.",
    "Dieser Browser kann dicewerk nicht ausführen: Es braucht WebAssembly und Modul-Worker. Aktualisiere ihn oder nimm einen anderen.",
  ],
  cannotStart: [
    "Python could not start in this browser. Close other tabs and try again, or use a newer browser.",
    "Python ließ sich in diesem Browser nicht starten. Schließ andere Tabs und versuch es noch einmal, oder nimm einen neueren Browser.",
  ],
  tooDeepForBrowser: [
    "The text is nested too deeply for this browser. Name its parts with let.",
    "Der Text ist für diesen Browser zu tief verschachtelt. Benenne Teile mit let.",
  ],
  awaitingPython: [
    "Your text stays, and is read as soon as dicewerk has loaded.",
    "Dein Text bleibt und wird gelesen, sobald dicewerk geladen ist.",
  ],
  tryAgain: ["Try again", "Noch einmal versuchen"],
  later: ["Later", "Später"],
};
