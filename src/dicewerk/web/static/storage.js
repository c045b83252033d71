// What the page keeps in the browser. The formats are in docs/web.md: later releases must go on reading them.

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

export const tallies = store(
  "tallies",
  listOf((item) => typeof item.die === "string" && Array.isArray(item.rolls) && item.rolls.every(isValue)),
);
