// A student's question page follows the host. It loads afresh, so no half-made answer carries over.

import { poll } from "../live/poll.js";

const POLL_MS = 1500;
const { url } = document.getElementById("class-question").dataset;
let sending = false;

// Leaving the page now would cut the answer off.
document.addEventListener("submit", () => (sending = true));
poll("class-question", "text/html", POLL_MS, () => sending || location.replace(url));
