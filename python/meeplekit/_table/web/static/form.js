// A form of short texts. The server reads them; here they are typed, or clicked from a palette.

import { button, drawing, element, icon } from "./dom.js";
import { change } from "./server.js";

// Until the dock has taken the size of a new palette.
const SETTLE_MILLISECONDS = 100;
// A click replaces a full field that is this short. A longer one loses only its last piece.
const SHORT = 3;
const touch = matchMedia("(pointer: coarse)");

let page = null;
let parts = null;
let nodes = new Map(); // by name: each field's { label, input, fault, field }
let sections = new Map(); // by title
let active = null; // the field that the palette writes to
let unsent = {};
let requests = Promise.resolve();

export function draw(next, root, fresh) {
  page = next;
  if (fresh) build(root);
  parts.title.textContent = page.title;
  parts.cause.textContent = page.cause ?? "";
  arrange(parts.sections, page.sections.map(section));
  for (const [name, node] of nodes) if (!node.label.isConnected) nodes.delete(name);
  drawPicture();
  if (fresh) root.querySelector("[open] input").focus({ preventScroll: true });
  else if (active && !active.label.isConnected) activate(null);
}

function build(root) {
  [nodes, sections, active, unsent] = [new Map(), new Map(), null, {}];
  parts = {
    title: element("h1"),
    sections: element("div", { className: "sections" }),
    picture: element("div", { className: "picture" }),
    cause: element("p", { className: "cause warning", role: "status" }),
    actions: element("div", { className: "actions" }),
    palette: element("div", { className: "palette", role: "group", ariaLabel: "Pieces" }),
  };
  parts.actions.append(
    ...page.actions.map(([label, name], place) => button(label, () => act(name), place ? "" : "primary")),
  );
  const dock = element("div", { className: "dock" }, parts.cause, parts.palette, parts.actions);
  // A click on a piece must leave the focus in the field.
  parts.palette.onmousedown = parts.picture.onmousedown = (event) => event.preventDefault();
  root.replaceChildren(parts.title, parts.sections, parts.picture, dock);
  // So that a field is never scrolled to a place behind the dock.
  new ResizeObserver(() => root.style.setProperty("--dock", `${dock.offsetHeight}px`)).observe(dock);
}

// Talking to the server, one request at a time

function enter(node) {
  unsent[node.field.name] = node.input.value;
  requests = requests.then(flush);
}

async function flush() {
  const texts = unsent;
  if (!Object.keys(texts).length) return true;
  unsent = {};
  const taken = await change("enter", { texts });
  if (!taken) unsent = { ...texts, ...unsent };
  return taken;
}

function act(name) {
  const leaves = name === "back" || name === "lobby";
  if (leaves && page.edited && !confirm("Forget what you have entered here?")) return;
  requests = requests.then(async () => {
    if (!(await flush()) || (await change(name)) || name !== "submit") return;
    parts.sections.classList.add("tried");
    const faulty = [...nodes.values()].find((node) => node.field.fault);
    if (faulty) focus(faulty);
  });
}

// Drawing. Nodes are kept from page to page, as the typing goes on meanwhile.

function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
}

function section({ title, note, columns, folded, fields }) {
  if (!sections.has(title)) {
    const inside = [element("summary", {}, title), element("p"), element("div", { className: "fields" })];
    sections.set(title, element("details", { open: !folded }, ...inside));
  }
  const [, words, grid] = sections.get(title).children;
  words.textContent = note;
  grid.classList.toggle("board", columns > 1);
  grid.style.setProperty("--columns", columns ?? "auto-fit");
  grid.classList.toggle("free", !columns);
  arrange(grid, fields.map(fieldLabel));
  return sections.get(title);
}

function fieldLabel(field) {
  if (!nodes.has(field.name)) nodes.set(field.name, makeField(field));
  const node = nodes.get(field.name);
  const { label, input, caption, fault } = node;
  if (field.kind === "choice" && String(node.field?.choices) !== String(field.choices)) {
    input.replaceChildren(...field.choices.map((words) => element("option", {}, words)));
  }
  node.field = field;
  if (!(field.name in unsent) && input.value !== field.text) input.value = field.text;
  caption.replaceChildren(icon(field.icon) ?? field.label);
  input.ariaLabel = field.label;
  fault.textContent = input.title = field.fault ?? "";
  label.className = field.fault ? (field.short ? "short" : "faulty") : "";
  input.ariaInvalid = String(Boolean(field.fault));
  return label;
}

function makeField({ name, kind }) {
  const input = element(kind === "choice" ? "select" : "input", { name });
  const node = { input, caption: element("span"), fault: element("small") };
  node.label = element("label", {}, node.caption, input, node.fault);
  input.onfocus = () => activate(node);
  if (kind === "choice") {
    input.onchange = () => enter(node);
    return node;
  }
  Object.assign(input, { maxLength: 1000, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  // On a phone the palette takes the keyboard's place.
  input.inputMode = kind === "number" ? "numeric" : kind === "tokens" && touch.matches ? "none" : "text";
  input.oninput = (event) => {
    if (input.value.trim() === "") input.value = ""; // the space after the last field's word
    enter(node);
    if (!event.inputType?.startsWith("delete") && isFull(node)) step(node, 1);
  };
  input.onkeydown = (event) => {
    if (event.key === "Enter") step(node, 1);
    else if (event.key === "Backspace" && !input.value) erase(node);
    else return;
    event.preventDefault();
  };
  return node;
}

function drawPicture() {
  const { picture } = page;
  parts.picture.hidden = !picture;
  if (!picture) return;
  const made = drawing(picture.sheet, picture.markup);
  // The smallest last, so that it lies on top.
  const area = ([, [, , width, height]]) => width * height;
  for (const [spot, [x, y, width, height]] of Object.entries(picture.spots).sort((a, b) => area(b) - area(a))) {
    const ring = document.createElementNS(made.namespaceURI, "rect");
    for (const [key, value] of Object.entries({ x, y, width, height, rx: 7 })) ring.setAttribute(key, value);
    ring.dataset.place = spot;
    ring.onclick = () => pick(spot);
    made.append(ring);
  }
  parts.picture.replaceChildren(made);
  markSpot();
}

/** A place in the picture goes into a field of places, or else leads to its own field. */
function pick(spot) {
  const token = paletteOf(active)?.tokens.find(({ text }) => spot === `${active.field.places} ${text}`);
  if (token) return add(token.text);
  const there = [...nodes.values()].filter((node) => node.field.spot === spot);
  // A tile has two fields: stay in the section at hand.
  const node = there.find(({ label }) => label.parentNode === active?.label.parentNode) ?? there.at(-1);
  if (node) focus(node);
}

function markSpot() {
  for (const ring of parts.picture.querySelectorAll("[data-place]")) {
    ring.classList.toggle("here", ring.dataset.place === active?.field.spot);
  }
}

// The palette

const paletteOf = (node) => page.palettes[node?.field.palette];

function activate(node) {
  active?.input.classList.remove("here");
  if (active) setTimeout(() => active?.label.scrollIntoView({ block: "nearest" }), SETTLE_MILLISECONDS);
  const same = paletteOf(active) === paletteOf(node);
  active = node;
  node?.input.classList.add("here");
  markSpot();
  if (same && parts.palette.firstChild && node) return;
  const palette = paletteOf(node);
  if (!palette) return parts.palette.replaceChildren();
  const keys = element("div", { className: palette.columns ? "keys places" : "keys" });
  keys.style.setProperty("--columns", palette.columns);
  for (const token of palette.tokens) {
    const words = element("span", {}, token.text.replaceAll("_", " "), token.label && element("small", {}, token.label));
    const key = element("button", { tabIndex: -1, onclick: () => add(token.text) }, icon(token.icon), words);
    key.dataset.token = token.text;
    keys.append(key);
  }
  const moves = [button("Erase", () => erase(active)), button("Next", () => step(active, 1))];
  for (const move of moves) move.tabIndex = -1;
  parts.palette.replaceChildren(keys, element("div", { className: "moves" }, ...moves));
}

function held(node) {
  return node.input.value.match(paletteOf(node).letters ? /[^\s,;-]/g : /[^\s,;]+/g) ?? [];
}

function write(node, texts) {
  node.input.value = texts.join(paletteOf(node).letters ? "" : " ");
  node.input.scrollLeft = node.input.scrollWidth;
  enter(node);
}

/** Whether it holds all that it can, and its last word cannot go on. */
function isFull(node) {
  const palette = paletteOf(node);
  if (!palette || held(node).length !== node.field.most) return false;
  const plain = (word) => word.toLowerCase().replace(/[^a-z0-9]/g, "");
  const last = plain(held(node).at(-1));
  const fitting = palette.tokens.map((token) => plain(token.text)).filter((text) => text.startsWith(last));
  return /\s$/.test(node.input.value) ? fitting.length > 0 : fitting.length === 1 && fitting[0] === last;
}

function add(text) {
  const { most } = active.field;
  const kept = held(active).length >= most && most <= SHORT ? [] : held(active).slice(0, most - 1);
  write(active, [...kept, text]);
  if (kept.length + 1 === most) step(active, 1);
}

/** Takes the last piece back, though the field before may hold it. */
function erase(node) {
  if (!node.input.value) step(node, -1);
  if (paletteOf(active) && active.input.value) write(active, held(active).slice(0, -1));
}

function step(node, by) {
  const inputs = [...parts.sections.querySelectorAll("details[open] :is(input, select)")];
  const next = inputs[inputs.indexOf(node.input) + by];
  if (next) focus(nodes.get(next.name));
  else if (by > 0) parts.actions.firstChild.focus();
}

function focus(node) {
  node.label.closest("details").open = true;
  node.input.focus({ preventScroll: true });
  // Typing replaces a full field, and adds to any other.
  if (node.field.kind === "number" || isFull(node)) node.input.select();
  node.label.scrollIntoView({ block: "nearest" });
}
