// Keeps a challenge's table up to date.

import { poll } from "../live/poll.js";
import { renewLiveRegion } from "../live/region.js";

const POLL_MS = 1500;

poll("live", "text/html", POLL_MS, renewLiveRegion);
