// Plays a review's moves on its board, at the pace of the game's log. The server sends them in
// reels of hundreds, and the next reel is fetched while this one plays.

import { asTime } from "../site.js";

// Whoever left a game for lunch does not want to watch that.
const LONGEST_WAIT_MS = 10_000;

const byId = (id) => document.getElementById(id);
const cells = [...byId("board").querySelectorAll("tbody td")];
const width = byId("board").tBodies[0].rows[0].cells.length - 1;
const endOf = (reel) => reel.first + reel.frames.length;

async function fetchReel(move) {
  const response = await fetch(`${location.pathname}?move=${move}&reel`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// `drawn` holds each cell's markup, so that only what differs is parsed.
function draw(reel, frames, drawn) {
  const row = document.createElement("tr");
  for (const [index, tile] of new Map(frames.flatMap((frame) => frame.cells))) {
    if (drawn[index] === reel.tiles[tile]) continue;
    drawn[index] = reel.tiles[tile];
    row.innerHTML = drawn[index].replaceAll("{0}", index % width).replaceAll("{1}", Math.floor(index / width));
    cells[index].className = row.firstChild.className;
    cells[index].replaceChildren(...row.firstChild.childNodes);
  }
  byId("board").querySelector(".mark-target")?.classList.remove("mark-target");
  cells[frames.at(-1).played]?.classList.add("mark-target");
}

export class Playback {
  // `show(move, frame)` follows each drawing. Then comes `end()` or `fail()`, unless it is stopped.
  constructor(listener) {
    Object.assign(this, { listener, run: null, reel: null, move: 0, time: 0 });
  }

  get running() {
    return Boolean(this.run);
  }

  stop() {
    this.run = null;
    byId("replay-clock").textContent = "";
  }

  start(move) {
    const run = (this.run = {});
    this.play(move, run).catch(() => run === this.run && this.listener.fail());
  }

  async play(move, run) {
    const kept = this.reel && this.reel.first <= move && move < endOf(this.reel);
    let reel = kept ? this.reel : await fetchReel(move);
    // After a pause it goes on from the same moment, and not from the start of that move's wait.
    let time = move === this.move && move > 1 ? this.time : reel.frames[move - reel.first].from;
    const drawn = [];
    for (; run === this.run; reel = await run.next) {
      this.reel = reel;
      const isLast = reel.frames.at(-1).until === null;
      run.next = isLast ? null : fetchReel(endOf(reel));
      // A failure is reported when the reel is needed.
      run.next?.catch(() => {});
      let [shown, then] = [0, performance.now()];
      while (run === this.run) {
        while (move < endOf(reel) && (reel.frames[move - reel.first].until ?? Infinity) <= time) move += 1;
        const frame = reel.frames[move - reel.first];
        if (!frame) break;
        if (shown <= move - reel.first) {
          draw(reel, reel.frames.slice(shown, move - reel.first + 1), drawn);
          shown = move - reel.first + 1;
          this.listener.show(move, frame);
        }
        if (frame.until === null) return this.listener.end();
        if (time - frame.from > LONGEST_WAIT_MS) time = frame.until;
        Object.assign(this, { move, time });
        byId("replay-clock").textContent = asTime(Math.floor(time / 1000));
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        [time, then] = [time + (now - then) * byId("speed").value, now];
      }
    }
  }
}
