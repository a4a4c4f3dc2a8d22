// A game: shows what the server sends, and sends back which choice was taken. It knows no game's rules.

import { closeFloating, drawBoard, explain, narrow } from "./board.js";
import { $, badge, button, capitalised, element, icon, middle, nearest } from "./dom.js";
import { showHelp } from "./help.js";
import { ask, change, say } from "./server.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const skip = button("Skip", () => change("skip"));

let page = { version: -1 };
let turning = 0; // which way the piece in hand is turned
let peek = null; // a hint or a past turn, shown in place of the position
let hints = [];
let byKeyboard = false;

export const root = $("table");

export function draw(next) {
  const switched = page.status !== next.status && [page.status, next.status].includes("playing");
  [page, turning, peek, hints] = [next, 0, null, []];
  $("hints").replaceChildren();
  drawHeading();
  drawSide();
  drawTable();
  // On a phone, whoever moves has their part of the table at the top.
  if (narrow.matches && (switched || page.status === "over")) scrollTo(0, 0);
}

function choose(choice, event) {
  // The second half of a double click would land on whatever the first half brought up.
  if (!(event?.detail > 1)) change("choose", { choice: page.choices.indexOf(choice) });
}

// Drawing

const seatBadge = (seat) => badge(seat, page.seats[seat].colour);
const offered = () => (page.closed ? [] : (page.choices ?? []));
const groups = () => [...new Set(offered().map((choice) => choice.group))].filter(Boolean);

function drawTable() {
  const focus = document.activeElement;
  const within = focus.closest("main, #menu") || focus === document.body;
  const was = focus.closest("#menu")?.owner ?? focus;
  const point = was === document.body ? null : middle(was);
  const group = groups()[turning] ?? "";
  const choices = offered().filter((choice) => choice.group === group);
  $("board").classList.toggle("peek", Boolean(peek));
  if (peek) drawBoard(peek.picture);
  else drawBoard(page.picture, { spots: page.spots, notes: page.notes, choices, choose });
  drawBar(choices);
  if (byKeyboard && within) {
    const lit = [...document.querySelectorAll(".lit")];
    const target = peek ? null : point ? nearest(lit, point) : lit[0];
    (target ?? $("buttons").querySelector("button"))?.focus();
  }
}

function drawHeading() {
  const warning = page.warning && element("strong", {}, page.warning);
  const words = [element("b", {}, page.title), page.stage && element("span", {}, page.stage), warning];
  $("stage").replaceChildren(...words.filter(Boolean));
  $("scores").replaceChildren(
    ...(page.scores ?? []).map((score, seat) => {
      const owner = page.seats[seat] ? [seatBadge(seat), name(seat)] : [capitalised(page.house)];
      return element("li", {}, ...owner, element("b", {}, score));
    }),
  );
}

function drawBar(choices) {
  if (page.closed) {
    $("prompt").replaceChildren("The table is closed. Its terminal says how to go on.");
    $("buttons").replaceChildren();
  } else if (peek) {
    const play = () => change("play", { line: peek.line });
    const nextHint = () => showPeek(hints[(hints.indexOf(peek) + 1) % hints.length]);
    $("prompt").replaceChildren(...(peek.line ? [element("b", {}, `${chance(peek)} to win: `)] : []), peek.text);
    $("buttons").replaceChildren(
      ...(peek.line ? [button("Play this", play, "choice")] : []),
      ...(hints.length > 1 && peek.line ? [button("Next hint", nextHint)] : []),
      button("Back to the game", () => showPeek(null)),
    );
  } else if (page.status === "playing") {
    $("prompt").replaceChildren(seatBadge(page.mover), page.prompt);
    // It stays from step to step, as a button that is replaced while it is pressed gets no click.
    if (!skip.isConnected) $("buttons").replaceChildren(skip);
  } else {
    const mover = page.status === "turn" && element("b", {}, name(page.mover), ": ");
    const seat = page.mover !== null && seatBadge(page.mover);
    $("prompt").replaceChildren(...[seat, mover, page.prompt].filter(Boolean));
    const ready = page.status === "hand-over";
    $("buttons").replaceChildren(
      ...(ready ? [button("Show my cards", () => change("ready"), "choice")] : []),
      ...endButtons(),
      ...turningButtons(),
      ...choices.filter((choice) => choice.button).map(choiceButton),
    );
  }
}

function endButtons() {
  if (page.status !== "over") return [];
  const offer = (command, index) => button(capitalised(command), () => change(command), index ? "" : "primary");
  return [...page.after.map(offer), button("New game", () => change("lobby"))];
}

const chance = (hint) => `${Math.round(100 * hint.chance)}%`;

function name(seat) {
  return element("bdi", {}, page.seats[seat].name);
}

function choiceButton(choice) {
  // Bids and numbers come in rows, which fit a line without the word that the prompt has already.
  const number = /^\w+ (\d+)$/.exec(choice.label)?.[1];
  const made = element("button", { className: "choice" }, icon(choice.icon), number ?? choice.label);
  made.ariaLabel = choice.label;
  made.onclick = (event) => choose(choice, event);
  explain(made, choice.preview, choice.note, choice.detail);
  return made;
}

function turningButtons() {
  return groups().map((group, index) => {
    const picture = icon(offered().find((choice) => choice.group === group).icon);
    const made = button(picture, () => turn(index - turning), "turning");
    made.ariaLabel = `Turn it: way ${index + 1} of ${groups().length}`;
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
  $("pacing").hidden = !Object.keys(page.paces).length;
  if (!$("pace").options.length) {
    $("pace").append(...Object.keys(page.paces).map((pace) => element("option", {}, pace)));
  }
  if (document.activeElement !== $("pace")) {
    $("pace").value = Object.keys(page.paces).find((pace) => page.paces[pace] === page.pace);
  }
  $("extra").replaceChildren(...(page.lesson ? [lesson()] : []));
  $("result").replaceChildren(...(page.result ? resultRows(page.result) : []));
  drawLog(page.log ?? []);
}

function lesson() {
  const back = button("Back to the review", () => change("back"));
  const again = page.lesson.again && button("Try again", () => change("again"));
  const words = page.lesson.text && element("p", {}, page.lesson.text);
  return element("div", { id: "lesson", role: "status" }, words, again, back);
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
  const made = element("button", { onclick: recall }, seatBadge(seat), element("span", {}, text));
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

export async function showHints({ quietly }) {
  const version = page.version;
  $("hint").disabled = true;
  $("hints").replaceChildren(element("li", { className: "pending" }, "Searching"));
  const found = await ask("hint");
  if (version !== page.version) return say("");
  hints = found ?? [];
  $("hint").disabled = false;
  $("hints").replaceChildren(
    ...hints.map((hint) => {
      const odds = element("b", { title: "The chance to win" }, chance(hint));
      const text = element("span", {}, hint.text);
      return element("li", {}, element("button", { onclick: () => showPeek(hint) }, odds, text));
    }),
  );
  if (found && !quietly) showPeek(hints[0]);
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
  if (root.hidden || $("guide").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key in ARROWS || key === "Tab" || key === "Enter") byKeyboard = true;
  if (key === "Escape") back();
  else if (event.target.matches("input, select, textarea")) return;
  else if (key in ARROWS) moveFocus(ARROWS[key]);
  else if (key === "r") turn(event.shiftKey ? -1 : 1);
  else if (key === "h") $("hint").click();
  else if (key === "u") $("undo").click();
  else if (key === "?") $("help").click();
  else if (key === "s" && page.status === "playing") change("skip");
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
$("board").onclick = (event) => {
  if (page.status === "playing" && !event.target.closest(".spot")) change("skip");
};
$("help").onclick = () => showHelp(page.game, Object.values(page.notes ?? {}));
$("leave").onclick = () => change("lobby");
$("pace").onchange = () => ask("pace", { pace: $("pace").value });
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
