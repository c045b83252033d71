// A last word for a page whose modules never ran: opened as a file, in an old browser, or with a download broken off.
// It is a classic script in old syntax with its own words, since nothing else can be counted on then.

(function () {
  var WORDS = {
    file: [
      "Browsers do not run dicewerk from a file. Put this folder on a web space, or run python -m http.server in it.",
      "Aus einer Datei führen Browser dicewerk nicht aus. Leg diesen Ordner auf einen Webspace oder starte darin python -m http.server.",
    ],
    old: [
      "This browser is too old for dicewerk. Update it, or use another one.",
      "Dieser Browser ist zu alt für dicewerk. Aktualisiere ihn oder nimm einen anderen.",
    ],
    broken: [
      "The page did not load completely. Check the connection, and try again.",
      "Die Seite wurde nicht vollständig geladen. Prüf die Verbindung und versuch es noch einmal.",
    ],
  };

  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  function show(cause) {
    if (document.readyState === "loading") return document.addEventListener("DOMContentLoaded", show.bind(null, cause));
    if (document.querySelector("nav a, main .error")) return;
    var box = add(document.querySelector("main"), "div", "");
    box.className = "error";
    box.setAttribute("role", "alert");
    add(box, "p", WORDS[cause][0]);
    add(box, "p", WORDS[cause][1]).lang = "de";
    add(box, "button", "Try again · Noch einmal versuchen").onclick = function () {
      location.reload();
    };
  }

  // `findLast` came to browsers later than all the syntax that the modules use.
  var isOld = !("noModule" in document.createElement("script")) || !Array.prototype.findLast;
  if (location.protocol === "file:") return show("file");
  if (isOld) return show("old");
  addEventListener("error", function (event) {
    if (event.target === window || event.target.tagName === "SCRIPT") show("broken");
  }, true);
})();
