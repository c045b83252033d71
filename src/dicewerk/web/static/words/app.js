// The words of the site as an app that is installed and used offline, in English and German.

export default {
  appSaving: ["Saving dicewerk for offline use …", "dicewerk wird für die Nutzung ohne Netz gespeichert …"],
  appReady: ["Ready for offline use.", "Bereit für die Nutzung ohne Netz."],
  appUnsaved: [
    "Not ready for offline use: a download failed, or the browser has no room.",
    "Noch nicht ohne Netz nutzbar: Ein Download ist fehlgeschlagen, oder der Browser hat keinen Platz.",
  ],
  appOnlineOnly: [
    "Here dicewerk needs a network. Offline use takes an https address and a browser that lets sites store files.",
    "Hier braucht dicewerk ein Netz. Ohne Netz geht es nur mit einer https-Adresse und einem Browser, der Seiten Dateien speichern lässt.",
  ],
  appOutdated: ["A new version is ready.", "Eine neue Version ist bereit."],
  appReload: ["Reload", "Neu laden"],
  appLater: ["Later", "Später"],
  appResume: ["Go on saving", "Weiter speichern"],
  appLicenses: ["Licences", "Lizenzen"],
  appInstall: ["Install as an app", "Als App installieren"],
};
