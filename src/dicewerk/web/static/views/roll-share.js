// Passing a link on. Sharing and the clipboard need https or localhost, which a phone on the home network lacks.

import { button, field, h, input } from "../dom.js";

/** True if the link went to the share sheet, or the user closed that. On a desktop, copying is what people expect. */
async function offerToApps(url) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ url });
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

async function copy(url) {
  try {
    await navigator.clipboard.writeText(url);
    return true;
  } catch {
    return false;
  }
}

/** Copies in the way that plain http allows. If that is refused too, the link stays in view, selected. */
function copyFromField(url) {
  const box = input({ readonly: true, value: url });
  const dialog = h(
    "dialog",
    { class: "small-dialog", onclose: () => dialog.remove() },
    h(
      "div",
      { class: "stack" },
      field("copyThisLink", box),
      button("closeDialog", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  box.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) dialog.close();
  return isCopied;
}

/** True if the link was copied, which the user has yet to be told. */
export async function shareLink(url) {
  return !(await offerToApps(url)) && ((await copy(url)) || copyFromField(url));
}
