// Who does the dice mathematics: the server, or Python in this browser's workers. Only a built site has the meta tag.
//
// Either has `send`, `sendWithProgress`, `knownIn`, `chartLibraryAddress`, `whenBack`, `awaitingWords`, and the promise
// `started`, which is kept once the first roll and the downloads after it leave the network free.

const isSite = document.querySelector('meta[name="dicewerk-site"]') !== null;

export const backend = await (isSite ? import("./local/backend.js") : import("./remote.js"));
