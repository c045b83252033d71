// What the page keeps in the browser. The formats are in docs/stored-formats.md, and later releases must read them.

const VERSION = 1;

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isValue = (value) => typeof value === "string" || typeof value === "number";
const isSettings = (value) => isObject(value) && Object.values(value).every((each) => typeof each === "string");
const listOf = (isSound) => (items) =>
  Array.isArray(items) ? items.filter((item) => isObject(item) && isSound(item)) : [];

/** Storage may be missing, full, damaged or from a later release. Then the page goes on in memory. */
function store(name, cleaned) {
  const key = `dicewerk.${name}`;
  let inMemory = null;

  function read() {
    if (inMemory) return inMemory;
    try {
      const stored = JSON.parse(localStorage.getItem(key));
      if (stored?.version > VERSION) return (inMemory = cleaned()); // leave it as it is for that release
      return cleaned(stored?.data);
    } catch {
      return cleaned();
    }
  }

  return {
    read,
    /** It reads first, since another tab may have written. */
    change(changed) {
      const data = changed(read());
      try {
        if (!inMemory) localStorage.setItem(key, JSON.stringify({ version: VERSION, data }));
      } catch {
        inMemory = data;
      }
      inMemory &&= data;
      return data;
    },
    get isLasting() {
      return !inMemory;
    },
  };
}

const CHOICES = {
  lang: ["en", "de"],
  theme: ["light", "dark"],
  source: ["system", "random.org"],
  autoRoll: [true, false],
};

export const settings = store("settings", (data) =>
  Object.fromEntries(
    Object.entries(isObject(data) ? data : {}).filter(([name, value]) => CHOICES[name]?.includes?.(value)),
  ),
);

export const history = store(
  "history",
  listOf(
    (item) =>
      isSettings(item.settings) &&
      typeof item.expression === "string" &&
      isValue(item.total) &&
      Array.isArray(item.dice) &&
      item.dice.every((die) => isObject(die) && isValue(die.value)),
  ),
);

export const favourites = store(
  "favourites",
  listOf((item) => typeof item.name === "string" && isSettings(item.settings)),
);

const isRolls = (rolls) => Array.isArray(rolls) && rolls.every(isValue);
const soundTallies = listOf((item) => typeof item.die === "string" && isRolls(item.rolls));

export const tallies = store("tallies", (items) =>
  soundTallies(items).map((item) => ({
    ...item,
    cleared: Array.isArray(item.cleared) ? item.cleared.filter(isRolls) : [],
  })),
);

const PASTED = "dicewerk.pasted";

/** Pasted rolls are in the tab's storage, which has room of its own: however long, they cannot crowd out the history. */
export const pasted = {
  isFromLaterRelease: false,

  read() {
    try {
      const { version, data } = JSON.parse(sessionStorage.getItem(PASTED));
      this.isFromLaterRelease = version > VERSION;
      return !this.isFromLaterRelease && typeof data.text === "string" ? data.text : "";
    } catch {
      return "";
    }
  },

  /** False if the text could not be kept. */
  write(text) {
    if (this.isFromLaterRelease) return false;
    try {
      sessionStorage.removeItem(PASTED); // if the new text does not fit, the old one must not come back in its place
      if (text) sessionStorage.setItem(PASTED, JSON.stringify({ version: VERSION, data: { text } }));
      return true;
    } catch {
      return false;
    }
  },
};

/** The pause after a failed request to RANDOM.ORG, where the browser itself asks. Only Python reads the text. */
export const randomOrg = store("randomOrg", (data) => ({ pause: typeof data?.pause === "string" ? data.pause : null }));
