// The words of the Series and Lab views, in English and German.

export default {
  against: ["Test against (optional)", "Prüfen gegen (optional)"],
  rolls: ["Rolls", "Würfe"],
  badRolls: [
    "The number of rolls must be a whole number, such as 10000.",
    "Die Zahl der Würfe muss eine ganze Zahl sein, etwa 10000.",
  ],
  start: ["Start", "Starten"],
  stop: ["Stop", "Anhalten"],
  notStarted: [
    "Start a run to see its chart and figures here.",
    "Starte einen Lauf, dann stehen hier sein Diagramm und seine Zahlen.",
  ],
  running: ["Rolling …", "Es wird gewürfelt …"],
  stopped: ["Stopped.", "Angehalten."],
  labDie: ["Die", "Würfel"],
  "lab.dice": ["Numbers of dice", "Würfelzahlen"],
  "series.target": ["Target", "Zielwert"],
};
