// The lobby: a new game's form, and the folder's saved games.

import { $, badge, button, capitalised, drawing, element } from "./dom.js";
import { showHelp } from "./help.js";
import { ask, change } from "./server.js";

const PERSON = "person";

let page = null;
// What was chosen outlasts a visit to a table.
let chosen = null;
const forms = {}; // by game: players, preset, box, the switches that differ from the preset's
const seats = [];
let moreRules = false;

export function draw(next, root, fresh) {
  if (!fresh) return;
  page = next;
  chosen ??= page.games[0].name;
  for (const game of page.games) {
    forms[game.name] ??= { players: game.players, preset: "", switches: {} };
    // The newest components file is most likely the one that is wanted.
    if (![...game.boxes, ""].includes(forms[game.name].box)) forms[game.name].box = game.boxes[0];
  }
  for (const seat of page.colours.keys()) seats[seat] ??= { kind: seat ? page.level : PERSON, name: "" };
  const quit = button("Quit", () => change("quit"));
  root.replaceChildren(
    element(
      "div",
      { className: "sheet" },
      element("header", {}, element("h1", {}, "meeplekit"), quit),
      element("div", { id: "games", role: "group", ariaLabel: "Game" }, ...page.games.map(gameButton)),
      element(
        "div",
        { className: "columns" },
        element("form", { id: "new", className: "card", onsubmit: start }),
        element("section", { className: "card" }, element("h2", {}, "Saved games"), element("ol", { id: "saved" })),
      ),
    ),
  );
  drawForm();
  listSaved(0);
}

const current = () => [page.games.find((game) => game.name === chosen), forms[chosen]];

function gameButton(game) {
  const cover = drawing(game.cover.box, game.cover.markup);
  cover.setAttribute("preserveAspectRatio", "xMidYMid slice");
  const words = element("span", {}, element("b", {}, game.title), element("small", {}, game.blurb));
  const made = button(cover, () => ((chosen = game.name), drawForm()));
  made.append(words);
  made.dataset.game = game.name;
  return made;
}

/** A row of buttons, of which one is pressed. `labels` is a list of [value, label]. */
function options(name, labels, value, set) {
  const buttons = labels.map(([own, label]) => {
    const made = button(label, () => (set(own), drawForm()));
    made.ariaPressed = String(own === value);
    made.dataset.option = `${name} ${own}`.trim();
    return made;
  });
  return element("div", { className: "options", role: "group", ariaLabel: name }, ...buttons);
}

function row(label, ...contents) {
  return element("div", { className: "row" }, element("span", {}, label), element("div", {}, ...contents));
}

function drawForm() {
  const [game, form] = current();
  const focused = document.activeElement?.dataset?.option;
  for (const made of $("games").children) made.ariaPressed = String(made.dataset.game === chosen);
  const counts = game.counts.map((count) => [count, count === 1 ? "Solo" : String(count)]);
  const presets = game.presets.map((preset) => [preset.name, preset.label]);
  const setPreset = (preset) => Object.assign(form, { preset, switches: {} });
  const rows = [
    element("header", {}, element("h2", {}, game.title), button("How to play", () => showHelp(game.name))),
    row("Players", options("players", counts, form.players, (count) => (form.players = count))),
    ...seats.slice(0, form.players).map(seatRow),
    row("Rules", options("rules", presets, form.preset, setPreset), switches(game, form)),
    game.standIns && boxRow(game, form),
    element("footer", {}, element("button", { id: "start", className: "primary" }, "Play"), button("Follow a real table", follow)),
  ];
  $("new").replaceChildren(...rows.filter(Boolean));
  [...$("new").querySelectorAll("[data-option]")].find((made) => made.dataset.option === focused)?.focus();
}

function seatRow(seat, number) {
  const kinds = [PERSON, ...Object.keys(page.levels)].map((kind) => [kind, capitalised(kind)]);
  const name = element("input", { value: seat.name, maxLength: 40, placeholder: "Name, if you like" });
  name.ariaLabel = `The name of seat ${number}`;
  name.oninput = () => (seat.name = name.value);
  const below = seat.kind === PERSON ? name : element("small", {}, `${page.levels[seat.kind]}.`);
  const label = element("span", {}, "Seat ", badge(number, page.colours[number]));
  const made = row(label, options(`seat ${number}`, kinds, seat.kind, (kind) => (seat.kind = kind)), below);
  made.classList.add("seat");
  return made;
}

function switches(game, form) {
  const { on } = game.presets.find((preset) => preset.name === form.preset);
  const boxes = Object.entries(game.switches).map(([name, label]) => {
    const box = element("input", { type: "checkbox", name, checked: form.switches[name] ?? on.includes(name) });
    box.onchange = () => (form.switches[name] = box.checked);
    return element("label", {}, box, label);
  });
  const made = element("details", { open: moreRules }, element("summary", {}, "Each rule"), ...boxes);
  made.ontoggle = () => (moreRules = made.open);
  return made;
}

function boxRow(game, form) {
  const files = [["", "Stand-ins"], ...game.boxes.map((file) => [file, file])];
  const note = !form.box && element("small", {}, "Some points and the mix of tiles are ours, not the printed game's.");
  const enter = button("Enter your box's values", () => (delete form.box, change("box")));
  return row("Box", options("box", files, form.box ?? "", (file) => (form.box = file)), note, enter);
}

const rulesOf = (form) => ({ preset: form.preset, ...form.switches, ...(form.box && { box: form.box }) });

/** A real table plays the printed game, unless other rules were chosen. */
function follow() {
  const [game, form] = current();
  const preset = form.preset || (Object.keys(form.switches).length ? "" : "published");
  change("follow", { game: game.name, rules: rulesOf({ ...form, preset }), players: form.players });
}

function start(event) {
  event.preventDefault();
  const [game, form] = current();
  change("start", {
    game: game.name,
    rules: rulesOf(form),
    seats: seats.slice(0, form.players).map(({ kind, name }) => (kind === PERSON ? { name } : { level: kind })),
  });
}

async function listSaved(skip) {
  const list = $("saved");
  list.ariaBusy = "true";
  const found = await ask("saved", { skip });
  list.ariaBusy = null;
  if (!found) return;
  list.querySelector(".more")?.remove();
  list.append(...found.games.map(savedGame));
  const more = () => list.ariaBusy || listSaved(skip + found.games.length);
  if (found.more) list.append(element("li", { className: "more" }, button("Older games", more)));
  if (!list.firstChild) list.append(element("li", {}, element("small", {}, "None in this folder yet. Each game is saved here as you play.")));
}

function savedGame({ file, time, fault, title, names, over, stage }) {
  const place = element("small", {}, element("bdi", {}, file), time && `, ${time}`);
  if (fault) return element("li", {}, element("div", {}, place, element("small", { className: "warning" }, fault)));
  const who = names.flatMap((name, seat) => [seat ? ", " : ": ", element("bdi", {}, name)]);
  const words = element("div", {}, element("p", {}, element("b", {}, title), ...who), element("p", {}, stage), place);
  const open = button(over ? "Open" : "Go on", () => change("resume", { file }));
  return element("li", {}, words, over && button("Review", () => change("review", { file })), open);
}
