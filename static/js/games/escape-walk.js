// Choosing a zone shows the server's route to it, and its cost. Choosing it again walks there.

import { cellAt, placeOf } from "../play/grid.js";
import { announce, byId, showError } from "../play/page.js";
import { ask } from "../play/queue.js";

let route = [];
let goal = null;

export const isGoal = (cell) => cell === goal;
export const walkTo = (cell) => ({ route: "walk", fields: { cell: placeOf(cell).join(" ") } });

// From the click that agrees to a walk, a second one would be a second move.
export function guardGoal() {
  delete goal?.dataset.secondClickCounts;
}

function forgetRoute() {
  guardGoal();
  for (const cell of route) delete cell.dataset.route;
  delete goal?.dataset.goal;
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
    goal.dataset.goal = "";
    // Showing the route was no move, so a quick second click may agree to it.
    goal.dataset.secondClickCounts = "";
  });
}

for (const name of ["burrow:moved", "burrow:refreshed"]) document.addEventListener(name, forgetRoute);
