// The words of the notation's box and its fields, in English and German.

export default {
  otherExpression: ["Compare with", "Vergleichen mit"],
  addExpression: ["+ Compare", "+ Vergleichen"],
  removeExpression: ["Remove this expression", "Diesen Ausdruck entfernen"],
  keysOfLine: ["Enter: go · Shift+Enter: new line", "Enter: los · Umschalt+Enter: neue Zeile"],
  keysOfLines: ["Enter: new line · Ctrl+Enter: go", "Enter: neue Zeile · Strg+Enter: los"],
  keptToRange: ["{typed} is outside {low} to {high}", "{typed} liegt nicht im Bereich {low} bis {high}"],
  reading: ["In words", "In Worten"],
  preset: ["Preset", "Vorlage"],
  choosePreset: ["Choose a preset …", "Vorlage wählen …"],
  suggestions: ["Did you mean:", "Meinst du:"],
  missingParameter: [
    "“{name}” has no value yet. Enter one in its field below.",
    "„{name}“ hat noch keinen Wert. Trag ihn unten in sein Feld ein.",
  ],
  rangeHint: [
    "A range such as 1..12 or 0..1:0.1, or a list such as 4, 6, 8, runs a parameter through its values. Two give a grid.",
    "Mit einem Bereich wie 1..12 oder 0..1:0.1 oder einer Liste wie 4, 6, 8 durchläuft ein Parameter seine Werte. Zwei ergeben ein Raster.",
  ],
  dialect: ["Dialect", "Dialekt"],
  ownDialect: ["dicewerk (automatic)", "dicewerk (automatisch)"],
  translatedFrom: ["Translated from {tool}", "Aus {tool} übersetzt"],
  takeTranslation: ["Use this text", "Übernehmen"],
  programHasOddsOnly: [
    "This is read as an AnyDice program. It gives odds, and cannot be rolled.",
    "Das wird als AnyDice-Programm gelesen. Es liefert Chancen und lässt sich nicht würfeln.",
  ],
  toOdds: ["Show its odds", "Chancen anzeigen"],
  inLine: ["Line {line}", "Zeile {line}"],
  mode: ["How the d20 is rolled", "Wie der W20 geworfen wird"],
  normal: ["Normal", "Normal"],
  whichReading: ["What do you mean by {name} = {typed}?", "Was meinst du mit {name} = {typed}?"],
};
