// The words of the Roll view's controls, in English and German.

export default {
  custom: ["Custom", "Eigener"],
  sides: ["Sides", "Seiten"],
  simpleRoll: ["Dice and modifier", "Würfel und Modifikator"],
  count: ["Number of dice", "Anzahl der Würfel"],
  countLess: ["One die fewer", "Ein Würfel weniger"],
  countMore: ["One die more", "Ein Würfel mehr"],
  modifier: ["Modifier", "Modifikator"],
  modifierLess: ["One less", "Eins weniger"],
  modifierMore: ["One more", "Eins mehr"],
  notation: ["Notation (optional)", "Notation (optional)"],
  overridden: [
    "The notation below overrides these settings. Empty it to use them again.",
    "Die Notation unten ersetzt diese Einstellungen. Leere sie, um sie wieder zu nutzen.",
  ],
  badFields: [
    "The number of dice and the sides must be whole numbers from 1 up, and the modifier a whole number.",
    "Anzahl und Seiten müssen ganze Zahlen ab 1 sein, der Modifikator eine ganze Zahl.",
  ],
  generator: ["Generator", "Generator"],
  sfc32: ["sfc32", "sfc32"],
  mulberry32: ["mulberry32", "mulberry32"],
  seedNote: [
    "The dice do not change because a seed is set: the same settings and seed always give the same dice. Empty the seed for fresh ones.",
    "Die Würfel ändern sich nicht, weil ein Startwert gesetzt ist: Gleiche Einstellungen und gleicher Startwert ergeben immer dieselben Würfel. Leere ihn für neue.",
  ],
  autoRoll: ["Roll whenever a setting changes", "Bei jeder Änderung neu würfeln"],
  rollNow: ["Roll", "Würfeln"],
};
