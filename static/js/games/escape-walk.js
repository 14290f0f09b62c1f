// Choosing a zone shows the server's route to it, and its cost. Choosing it again walks there.

import { cellAt, placeOf } from "../play/grid.js";
import { announce, byId, showError } from "../play/page.js";
import { ask } from "../play/queue.js";

let route = [];
let goal = null;

export const isGoal = (cell) => cell === goal;
export const walkTo = (cell) => ({ route: "walk", fields: { cell: placeOf(cell).join(" ") } });

export function forgetRoute() {
  for (const cell of route) delete cell.dataset.route;
  delete goal?.firstChild.dataset.twice;
  [route, goal] = [[], null];
}

export function cancelWalk() {
  if (goal) byId("message").textContent = "";
  forgetRoute();
}

export function showRoute(cell) {
  const check = byId("typed").elements.check?.value ?? "";
  ask(`walk?${new URLSearchParams({ ...walkTo(cell).fields, check })}`, (plan) => {
    forgetRoute();
    showError("");
    if (!plan.cost) return announce(byId("message"), plan.message);
    announce(byId("message"), `${plan.message} ${byId("pencil").dataset.textAgain}`);
    goal = cell;
    route = [...plan.route.map((place) => cellAt(...place)), goal];
    for (const zone of route) zone.dataset.route = "";
    // Here the second half of a double click counts.
    goal.firstChild.dataset.twice = "";
  });
}

for (const name of ["burrow:moved", "burrow:refreshed"]) document.addEventListener(name, forgetRoute);
