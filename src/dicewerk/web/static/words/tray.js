// The words of the tray and the source of randomness, in English and German.

export default {
  sourceSystem: ["System randomness", "Zufall des Systems"],
  sourceRandomOrg: ["RANDOM.ORG", "RANDOM.ORG"],
  sourceSeed: ["From the seed ({generator})", "Aus dem Startwert ({generator})"],
  sourceFallback: [
    "System randomness: RANDOM.ORG was not available",
    "Zufall des Systems: RANDOM.ORG war nicht verfügbar",
  ],
  useRandomOrg: ["Use RANDOM.ORG", "RANDOM.ORG nutzen"],
  useSystem: ["Use the system", "System nutzen"],
  dice: ["Dice", "Würfel"],
  tray: ["Dice tray", "Würfelbrett"],
  emptyTray: ["Choose your dice and roll.", "Wähle deine Würfel und würfle."],
  moreDice: ["… and {count} more dice", "… und {count} weitere Würfel"],
  moreSteps: ["… and {count} more steps", "… und {count} weitere Schritte"],
  steps: ["How the roll went", "Verlauf des Wurfs"],
  unbounded: ["unbounded", "unbegrenzt"],
  dropped: ["dropped", "gestrichen"],
  rerolled: ["rerolled", "neu geworfen"],
  exploded: ["exploded", "explodiert"],
  natural: ["natural {face}", "natürliche {face}"],
  success: ["success", "Erfolg"],
  failure: ["failure", "Fehlschlag"],
};
