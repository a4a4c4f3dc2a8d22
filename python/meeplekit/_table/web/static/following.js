// A real table: the game's screen, with advice unasked and the means to correct a slip.

import { $, button, element } from "./dom.js";
import { change } from "./server.js";
import { draw as drawTable, showHints } from "./table.js";

export { root } from "./table.js";

const LONGEST_TURN = 2000; // in letters, with its draws

let offered = ""; // the turn that was put in the line to be edited

export function draw(page, root, fresh) {
  drawTable(page, root, fresh);
  $("line").disabled = page.status === "over";
  $("line").maxLength = LONGEST_TURN;
  $("extra").replaceChildren(page.correction ? correction(page.correction) : tools(page));
  const was = page.correction && !page.correction.begun ? page.correction.was : "";
  if (was !== offered) $("line").value = offered = was;
  [...$("log").children].reverse().forEach((line, place) => {
    if (line.querySelector(".correct")) return;
    const { number } = page.log[place];
    const made = button("Correct", () => change("correct", { turn: number }), "correct");
    made.ariaLabel = `Correct turn ${number}`;
    line.append(made);
  });
  if (page.advise && !page.closed) showHints({ quietly: true });
}

function tools({ caveat }) {
  const setUp = button("Correct the set-up", () => change("set_up"));
  return element("div", { className: "following" }, caveat && element("p", {}, caveat), setUp);
}

function correction({ turn, was, cause, later }) {
  const waiting = later === 1 ? "The turn after it is kept." : `The ${later} turns after it are kept.`;
  const drop = () => confirm(`Forget turn ${turn} and all that followed it?`) && change("drop");
  return element(
    "div",
    { className: "following correcting" },
    element("b", {}, cause ? `Turn ${turn} no longer fits` : `Enter turn ${turn} again`),
    cause && element("p", { className: "warning" }, cause),
    element("p", {}, `It was: ${was}`),
    element("p", {}, `Click it anew, or edit it in the line. ${later ? waiting : ""}`),
    button("Cancel the correction", () => change("cancel")),
    button("Correct the set-up", () => change("set_up")),
    button("Drop the rest", drop),
  );
}
