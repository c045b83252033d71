// Copying and saving odds. It is always the whole distribution, whatever page of its table is open.

import { addressOf } from "../address.js";
import { button, h, replace } from "../dom.js";
import { copy, save } from "../files.js";
import { say } from "../language.js";
import { Newest, askForFile } from "../server.js";

const newestCopy = new Newest(); // there is one clipboard, so a slow text must not replace what was copied after it

/** `options` made the result, and `settings()` gives the keys of its link. */
export function exportButtons(options, settings) {
  const status = h("span", { class: "hint", role: "status" });
  const showError = (error) => replace(status, error.message);
  const copying = (textOf) => () =>
    newestCopy.run(async (signal) => {
      replace(status);
      const text = await textOf();
      signal.throwIfAborted();
      replace(status, say((await copy(text)) ? "copied" : "notCopied"));
    }, showError);
  const file = (kind) => askForFile(`ui/odds.${kind}`, options);
  const saving = (kind) => () => file(kind).then((blob) => save(`odds.${kind}`, blob), showError);
  const text = async () => (await file("txt")).text();
  const link = () => new URL(addressOf("odds", settings()), location.href).href;
  return [
    button("copy", copying(text), "quiet"),
    button("copyLink", copying(link), "quiet"),
    button("saveText", saving("txt"), "quiet"),
    button("saveCsv", saving("csv"), "quiet"),
    status,
  ];
}
