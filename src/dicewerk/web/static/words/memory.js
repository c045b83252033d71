// The words of the history and the favourites, in English and German.

export default {
  history: ["Last rolls", "Letzte Würfe"],
  noHistory: [
    "Your last 50 rolls appear here. A tap rolls one again.",
    "Hier erscheinen deine letzten 50 Würfe. Ein Tippen wiederholt einen.",
  ],
  clearHistory: ["Clear", "Leeren"],
  favourites: ["Favourites", "Favoriten"],
  noFavourites: ["Save the present settings under a name.", "Speichere die aktuellen Einstellungen unter einem Namen."],
  favouriteName: ["Name", "Name"],
  saveFavourite: ["Save", "Speichern"],
  removeFavourite: ["Remove {name}", "{name} entfernen"],
  saved: ["Saved as {name}.", "Als {name} gespeichert."],
};
