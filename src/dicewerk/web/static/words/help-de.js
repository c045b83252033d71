// The same topics as in help-en.js.

const notation = [
  "Die Notation",
  ["2W6 + 3", "zwei sechsseitige Würfel plus 3"],
  ["4W6kh3", "die höchsten 3 behalten (kl behält die niedrigsten; dh und dl streichen)"],
  ["W6!", "explodieren: Jede 6 bringt einen Würfel dazu (!! zählt zum selben Würfel)"],
  ["2W6ro1", "jede 1 einmal neu werfen (rr so lange, bis es keine 1 ist)"],
  ["10W10cs>=8", "die Würfel zählen, die 8 oder mehr zeigen"],
  ["W{0,0,1,2}", "ein Würfel mit diesen Seiten; auch WF und W%"],
  ["W20 + 5 >= 15", "1, wenn es stimmt, sonst 0"],
  ["(n)W6", "ein Name ist ein Parameter und bekommt ein Feld"],
  ['let r = W20; if r >= 15 then "Treffer" else "daneben"', "einen Wurf benennen und danach entscheiden"],
  ["count(5W6, 6)", "außerdem highest, lowest, sets, straight, pool, repeat, wins und without"],
];

const games = [
  "Ganze Spiele",
  "Tippe auf ein Beispiel, um es auszuprobieren.",
  ["let hieb() = W8 + 3;\nhieb() + hieb()", "eine Regel, deren Würfel bei jedem Aufruf neu fallen"],
  [
    'let kampf(ich, feind) =\n  if feind <= 0 then "Sieg"\n  else if ich <= 0 then "Niederlage"\n  else if W20 >= 9\n  then kampf(ich, feind - W8)\n  else kampf(ich - W6, feind);\nkampf(12, 15)',
    "eine Regel darf sich selbst aufrufen",
  ],
  ["let a = W6; let b = W6;\na == 6 given a + b >= 10", "nur die Würfe, bei denen die Bedingung gilt"],
  ["let r = W6; best(r, W6)", "behalten oder neu werfen, je nachdem, was im Mittel mehr bringt (least: weniger)"],
  ["let p = 3W6;\nbest(k in subsets(p):\n  k + (3 - size(k))W6)", "welche Würfel liegen bleiben"],
  ["(angriff: W20 + 5, schaden: 2W6)", "mehrere Ergebnisse aus einem Wurf"],
  ["tries(W6 == 6)", "wie viele Würfe es braucht"],
  ["repeat(2, @dnd-attack(ac = 17))", "eine Vorlage als Baustein"],
];

const cards = [
  "Karten, Symbole und Pools",
  ['W{"Kopf":2, "Zahl":1}', "Seiten mit Aufschrift und Gewicht"],
  ['let karten = deck("Land":24, "Zauber":36);\ncount(draw(7, karten), "Land")', "ziehen ohne Zurücklegen"],
  ['symbols(3W{"", "Hieb", "Hieb Hieb"}, "Hieb")', "ein Wort auf den Seiten zählen"],
  ["repeat(6, 4W6kh3)", "sechs Attributswerte"],
  ["each(x in 3W6: x^2)", "für jeden Würfel etwas ausrechnen"],
  ["only(5W6, >= 5)", "die passenden Würfel; außerdem size, rank, pick und binomial"],
];

const assumptions = [
  "Was die Zahlen voraussetzen",
  "Jede Seite ist gleich wahrscheinlich, und kein Würfel beeinflusst einen anderen. Echte Würfel kommen dem nahe. Wie nahe deine kommen, zeigt die Ansicht Prüfen.",
];

const memory = [
  "Würfel haben kein Gedächtnis",
  "Nach fünf Würfen ohne Sechs ist die Chance auf eine Sechs immer noch 1/6. Nichts ist je fällig. Strähnen werden nicht ausgeglichen; in einer langen Serie fallen sie nur immer weniger ins Gewicht.",
];

const spread = [
  "Was die Standardabweichung bedeutet",
  "Sie sagt, wie weit ein Ergebnis typischerweise vom Erwartungswert entfernt liegt. 2W6 und W12+0.5 haben beide den Erwartungswert 7, aber 2W6 hat die Standardabweichung 2,4 und der W12 3,5. Der W12 schwankt also stärker.",
  "Bei einer Summe mehrerer Würfel liegen etwa zwei von drei Würfen höchstens eine Standardabweichung vom Erwartungswert entfernt.",
];

export default {
  roll: [
    [
      "Einen Wurf zusammentippen",
      "Jedes Tippen fügt einen Würfel hinzu, +1 und −1 ändern den Modifikator. Der Pfeil nimmt den letzten Würfel weg, der Papierkorb beginnt neu. Nach einem Wurf beginnt der nächste angetippte Würfel einen neuen Wurf, ohne Vorteil. Du kannst auch ins Feld schreiben.",
      "Vorteil braucht einen Wurf mit einem W20. Krit verdoppelt die Würfel eines Schadenswurfs, der Modifikator bleibt.",
    ],
    [
      "Würfel halten",
      "Tippe gefallene Würfel an, um sie zu halten. Der Knopf würfelt dann den Rest, und jeder Wurf steht einzeln im Verlauf. „Lösen“ gibt alle wieder frei, ebenso jede Änderung am Wurf. Ein Link steht nur für die Einstellungen.",
      ["5W6", "fünf Würfel für Kniffel"],
    ],
    notation,
    games,
    cards,
    [
      "Der Erwartungswert sagt keinen Wurf voraus",
      "Er ist der Durchschnitt sehr vieler Würfe. Ein W6 hat den Erwartungswert 3,5 und zeigt ihn nie.",
    ],
    memory,
    [
      "W100 und Prozentwürfel",
      "Prozentwürfel sind zwei W10, einer für die Zehner und einer für die Einer, wobei 00 mit 0 als 100 zählt. Jede Zahl von 1 bis 100 entsteht auf genau eine Art, sie entsprechen also einem W100 oder W%. Sie sind nicht 2W10, denn das addiert die beiden.",
    ],
    [
      "Woher der Zufall kommt",
      "Vom kryptografischen Generator des Rechners, auf dem dicewerk läuft. Wählst du RANDOM.ORG, fragt dieser Rechner den Dienst bei jedem Wurf, ein Dritter erfährt also von jeder Nutzung.",
      "Mit einem Startwert ergeben gleiche Einstellungen immer dieselben Würfel, und ein Link zeigt sie anderen. Hältst du Würfel, folgen auch die weiteren Würfe aus dem Startwert.",
    ],
    [
      "Makros aus Roll20, Foundry und Avrae",
      "Füge ein Makro ein und wähle in den Einstellungen unter „Dialekt“, woher es stammt. Unter dem Makro erscheint seine Übersetzung, und seine Abfragen und Attribute werden zu Feldern.",
      ["/r 1d20 + ?{Bonus|3}", "fragt den Bonus in einem Feld ab"],
    ],
  ],
  odds: [
    [
      "Die Formeln",
      "Eine Wahrscheinlichkeit ist die Zahl der Kombinationen, die ein Ergebnis liefern, geteilt durch alle Kombinationen. n Würfel mit s Seiten haben sⁿ Kombinationen, den Erwartungswert n(s + 1)/2 und die Standardabweichung √(n(s² − 1)/12).",
    ],
    [
      "Warum 7 häufiger ist als 2",
      "Zwei W6 fallen auf 6 · 6 = 36 Arten. Nur 1+1 ergibt 2, das sind 1/36 = 2,78 %. Sechs Arten ergeben 7: 1+6, 2+5, 3+4, 4+3, 5+2 und 6+1. Das sind 6/36 = 16,67 %.",
    ],
    [
      "Mindestens eine Sechs",
      "Rechne zuerst das Gegenereignis aus. Ein Würfel zeigt mit 5/6 keine Sechs, drei Würfel mit (5/6)³ = 125/216. Übrig bleibt 1 − 125/216 = 91/216 = 42,13 %.",
      ["count(3W6, 6) >= 1", "ergibt dasselbe"],
    ],
    spread,
    assumptions,
    notation,
    games,
    cards,
    [
      "Programme aus AnyDice",
      "Füge ein Programm unverändert ein. Jede Ausgabe bekommt eine Tabelle und eine Linie im Diagramm.",
      ['loop N over {1..3} { output Nd6 named "[N]d6" }', "drei Ausgaben"],
    ],
  ],
  series: [
    [
      "Was der p-Wert sagt",
      "Er gibt an, wie oft faire Würfel mindestens so weit von den erwarteten Anzahlen abweichen wie diese Serie. Er ist nicht die Wahrscheinlichkeit, dass die Würfel fair sind. Etwa jede hundertste ehrliche Serie liegt unter 0,01.",
    ],
    [
      "Die Formel",
      "Chi-Quadrat ist die Summe von (beobachtet − erwartet)² / erwartet über alle Klassen. Seltene Ergebnisse werden zusammengelegt, bis jede Klasse fünf Würfe erwartet.",
      "Angenommen, 60 Würfe eines W6 ergeben 8, 12, 10, 10, 7 und 13. Jede Seite erwartet 10, also ist Chi-Quadrat (4 + 4 + 0 + 0 + 9 + 9)/10 = 2,6 bei 5 Freiheitsgraden. Der p-Wert ist 0,76.",
    ],
    [
      "Einen gezinkten Würfel ertappen",
      ["W{1..6,6}", "hat eine zweite 6. Prüfe ihn gegen W6, erst mit 30 Würfen und dann mit 300."],
    ],
    memory,
    notation,
    games,
    cards,
  ],
  lab: [
    [
      "Warum alles zur Glocke wird",
      "Für einen extremen Durchschnitt muss jeder Würfel extrem fallen, ein mittlerer entsteht auf viele Arten. Daher nähert sich der Durchschnitt von n Würfeln einer Normalverteilung mit der Streuung σ/√n, wie auch immer ein einzelner Würfel aussieht.",
      ["W{1,1,1,2,6}", "ist schief. Probier ihn mit 1, 2, 5 und 30 Würfeln."],
    ],
    [
      "Warum die Diagramme Dichten zeigen",
      "Die Durchschnitte von zehn Würfeln liegen zehnmal dichter beieinander als die Seiten eines einzelnen, jeder hat also einen kleineren Anteil. Eine Dichte teilt den Anteil durch diesen Abstand, so lassen sich die Formen vergleichen.",
    ],
    [
      "Das Gesetz der großen Zahlen",
      "Das laufende Mittel pendelt sich beim Erwartungswert ein. Sein typischer Fehler ist σ/√n: Ein Zehntel des Fehlers braucht hundertmal so viele Würfe.",
    ],
    spread,
    memory,
  ],
  check: [
    [
      "So würfelst du für einen Test",
      "Nimm einen Becher oder Turm, notiere jeden Wurf und leg die Zahl der Würfe vorher fest. Um eine Seite zu bemerken, die um ein Viertel zu oft fällt, braucht ein W6 etwa 1.100 Würfe und ein W20 etwa 6.500.",
    ],
    [
      "Was du eingeben kannst",
      "Würfe, getrennt durch Leerzeichen, Kommas oder Zeilen; Augenzahlen mit ihren Anzahlen; oder eine Tabelle mit einer Spalte oder Zeile je Würfel oder Kind. Die Antwort sagt immer, wie gelesen wurde.",
    ],
    [
      "Wenn die Tabelle falsch gelesen wurde",
      "Jede Zeile und jede Spalte hat eine Rolle, die du durch Tippen änderst. Daten sind die Würfe oder ihre Häufigkeiten, und nur sie werden geprüft. Namen sagen, wessen Wurf es ist, und ein Filter sagt, welche Würfe zählen. Eine Auswertung folgt aus den Daten, etwa eine Summe oder ein Mittelwert. Deine Änderungen gelten, bis sich die Daten ändern.",
    ],
    [
      "Was die Antwort bedeutet",
      "Auf dem Niveau 0,05 fällt jeder zwanzigste faire Würfel durch Pech auf. Und ein Würfel, der nicht auffällt, ist nicht als fair erwiesen: Die Antwort sagt, wie groß eine unbemerkte Schieflage sein könnte.",
    ],
    assumptions,
  ],
};
