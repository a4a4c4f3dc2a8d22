// A game: shows what the server sends, and sends back which choice was taken. It knows no game's rules.

import { closeFloating, drawBoard, explain, narrow } from "./board.js";
import { $, button, element, icon, middle, nearest } from "./dom.js";
import { ask, change, say } from "./server.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let page = { version: -1 };
let turning = 0; // which way the piece in hand is turned
let peek = null; // a hint or a past turn, shown in place of the position
let byKeyboard = false;

export const root = $("table");

export function draw(next) {
  [page, turning, peek] = [next, 0, null];
  $("hints").replaceChildren();
  drawSide();
  drawTable();
}

function choose(choice, event) {
  // The second half of a double click would land on whatever the first half brought up.
  if (!(event?.detail > 1)) change("choose", { choice: page.choices.indexOf(choice) });
}

// Drawing

function badge(seat) {
  const made = element("span", { className: "badge" }, String(seat));
  made.style.background = page.seats[seat].colour;
  return made;
}

const offered = () => (page.closed ? [] : (page.choices ?? []));
const groups = () => [...new Set(offered().map((choice) => choice.group))].filter(Boolean);

function drawTable() {
  const focus = document.activeElement;
  const within = focus.closest("main, #menu") || focus === document.body;
  const was = focus.closest("#menu")?.owner ?? focus;
  const point = was === document.body ? null : middle(was);
  const group = groups()[turning] ?? "";
  const choices = offered().filter((choice) => choice.group === group);
  if (peek) drawBoard(peek.picture);
  else drawBoard(page.picture, { spots: page.spots, notes: page.notes, choices, choose });
  drawBar(choices);
  if (byKeyboard && within) {
    const lit = [...document.querySelectorAll(".lit")];
    const target = peek ? null : point ? nearest(lit, point) : lit[0];
    (target ?? $("buttons").querySelector("button"))?.focus();
  }
}

function drawBar(choices) {
  if (page.closed) {
    $("prompt").replaceChildren("The table is closed. Its terminal says how to go on.");
    $("buttons").replaceChildren();
  } else if (peek) {
    const play = () => change("play", { line: peek.line });
    $("prompt").replaceChildren(peek.text);
    $("buttons").replaceChildren(
      ...(peek.line ? [button("Play this", play, "choice")] : []),
      button("Back to the game", () => showPeek(null)),
    );
  } else {
    const mover = page.status === "turn" && element("b", {}, name(page.mover), ": ");
    const seat = page.mover !== null && badge(page.mover);
    $("prompt").replaceChildren(...[seat, mover, page.prompt].filter(Boolean));
    const ready = page.status === "hand-over";
    $("buttons").replaceChildren(
      ...(ready ? [button("Show my cards", () => change("ready"), "choice")] : []),
      ...turningButtons(),
      ...choices.filter((choice) => choice.button).map(choiceButton),
    );
  }
}

function name(seat) {
  return element("bdi", {}, page.seats[seat].name);
}

function choiceButton(choice) {
  const made = element("button", { className: "choice" }, icon(choice.icon), choice.label);
  made.onclick = (event) => choose(choice, event);
  explain(made, choice.preview, choice.note, choice.detail);
  return made;
}

function turningButtons() {
  return groups().map((group, index) => {
    const picture = icon(offered().find((choice) => choice.group === group).icon);
    const made = button(picture, () => turn(index - turning), "turning");
    made.ariaLabel = `Turn it to ${group}`;
    made.ariaPressed = String(index === turning);
    return made;
  });
}

function turn(steps) {
  const count = groups().length;
  if (count < 2 || peek) return;
  const hovered = document.querySelector(".lit:hover");
  const point = hovered && middle(hovered);
  turning = (turning + steps + count) % count;
  drawTable();
  // The pointer has not moved, so nothing else would show the piece as it is now turned.
  if (point && !byKeyboard) {
    nearest(document.querySelectorAll(".lit"), point).onpointerenter({ pointerType: "mouse" });
  }
}

function drawSide() {
  const myTurn = page.status === "turn" && !page.closed;
  $("hint").disabled = $("line").disabled = !myTurn;
  $("undo").disabled = !page.undo || page.closed;
  $("quit").disabled = page.closed;
  $("file").textContent = page.notices[0] ?? (page.file ? `Saved in ${page.file}` : "");
  $("file").classList.toggle("warning", page.notices.length > 0);
  $("result").replaceChildren(...(page.result ? resultRows(page.result) : []));
  drawLog(page.log ?? []);
}

/** The latest turn first. Lines that still hold are kept, and with them the scrolling. */
function drawLog(entries) {
  const lines = [...$("log").children].reverse();
  let kept = 0;
  while (kept < entries.length && lines[kept]?.text === entries[kept].text) kept += 1;
  for (const line of lines.slice(kept)) line.remove();
  $("log").prepend(...entries.slice(kept).map(logEntry).reverse());
}

function logEntry({ number, seat, text }) {
  const recall = async () => {
    const version = page.version;
    const picture = await ask("recall", { turn: number });
    if (picture && version === page.version) showPeek({ picture, text: `Turn ${number}: ${text}` });
  };
  const made = element("button", { onclick: recall }, badge(seat), element("span", {}, text));
  return element("li", { text }, made);
}

function resultRows({ points, house }) {
  const heads = points.map((_, seat) => element("th", {}, name(seat)));
  if (house) heads.push(element("th", {}, house.name));
  const rows = Object.keys(points[0]).map((category) => {
    const cells = [...points, ...(house ? [house] : [])].map((line) => String(line[category] ?? ""));
    const head = element("th", {}, category.replaceAll("_", " "));
    return element("tr", {}, head, ...cells.map((cell) => element("td", {}, cell)));
  });
  return [element("tr", {}, element("td"), ...heads), ...rows];
}

function showPeek(shown) {
  peek = shown;
  drawTable();
  if (narrow.matches) scrollTo(0, 0);
}

async function showHints() {
  const version = page.version;
  $("hint").disabled = true;
  $("hints").replaceChildren(element("li", { className: "pending" }, "Searching"));
  const hints = await ask("hint");
  if (version !== page.version) return say("");
  $("hint").disabled = false;
  $("hints").replaceChildren(
    ...(hints ?? []).map((hint) => {
      const chance = element("b", { title: "The chance to win" }, `${Math.round(100 * hint.chance)}%`);
      const text = element("span", {}, hint.text);
      return element("li", {}, element("button", { onclick: () => showPeek(hint) }, chance, text));
    }),
  );
  if (hints) showPeek(hints[0]);
}

// Listening

function moveFocus(direction) {
  const open = $("menu").hidden ? ".lit, #buttons button" : "#menu button";
  const targets = [...document.querySelectorAll(open)];
  const focus = document.activeElement;
  (targets.includes(focus) ? nearest(targets, middle(focus), direction) : targets[0])?.focus();
}

function back() {
  const owner = closeFloating();
  if (owner) owner.focus();
  else if (peek) showPeek(null);
  else $("line").blur();
}

addEventListener("keydown", (event) => {
  if (root.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key in ARROWS || key === "Tab" || key === "Enter") byKeyboard = true;
  if (key === "Escape") back();
  else if (event.target.matches("input, select, textarea")) return;
  else if (key in ARROWS) moveFocus(ARROWS[key]);
  else if (key === "r") turn(event.shiftKey ? -1 : 1);
  else if (key === "h") $("hint").click();
  else if (key === "u") $("undo").click();
  else if (key === "/") $("line").focus();
  else return;
  event.preventDefault();
});

addEventListener("pointerdown", (event) => {
  byKeyboard = false;
  if (!event.target.closest("#menu, .spot")) closeFloating();
});

$("board").oncontextmenu = (event) => {
  if (groups().length < 2) return;
  event.preventDefault();
  turn(1);
};
$("hint").onclick = showHints;
$("undo").onclick = () => change("undo");
$("quit").onclick = () => {
  if (page.status === "over" || confirm("Save the game and close the table?")) change("quit");
};
$("typing").onsubmit = async (event) => {
  event.preventDefault();
  if (await change("play", { line: $("line").value })) $("line").value = "";
};
narrow.onchange = () => root.hidden || drawTable();
