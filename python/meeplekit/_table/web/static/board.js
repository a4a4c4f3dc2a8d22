// The picture, with a button over each thing that can be clicked or explained.

import { $, drawing, element, float, icon } from "./dom.js";

export const narrow = matchMedia("(max-width: 760px)");
const MARGIN = 4;
// Held on to, as it is out of the document while the board is replaced.
const previewLayer = $("preview");

// On a touch screen nothing hovers, so the first tap on a placement shows it and the second plays.
let armed = null;

/** `offer` has the page's `spots` and `notes`, the `choices` to light, and `choose`. */
export function drawBoard(picture, offer) {
  closeFloating();
  $("picture").innerHTML = (picture?.markup ?? "") + ((narrow.matches && picture?.large) || "");
  $("marks").innerHTML = picture?.marks ?? "";
  const frames = !picture ? [] : narrow.matches ? picture.panels.map(padded) : [picture.sheet];
  const panels = frames.map(panel);
  for (const [name, box] of Object.entries(offer?.spots ?? {})) {
    const choices = offer.choices.filter((choice) => choice.spots.includes(name));
    const index = frames.findIndex((frame) => holds(frame, box));
    if (index < 0 || !(choices.length || offer.notes[name])) continue;
    const button = spot(name, choices, offer.notes[name], offer.choose);
    panels[index].append(placed(button, box, frames[index]));
  }
  // The first panel holds the drawing, and any others show parts of it.
  (panels[0]?.firstChild ?? $("source")).replaceChildren($("scene"));
  $("board").replaceChildren(...panels);
  // One stop of the Tab key for all that is lit: the arrow keys move on from there.
  $("board").querySelector(".lit")?.removeAttribute("tabindex");
}

/** Closes the menu and the tip, and gives the spot that the menu belonged to. */
export function closeFloating() {
  const owner = $("menu").hidden ? null : $("menu").owner;
  for (const floating of [$("menu"), $("tip")]) {
    floating.hidden = true;
    floating.replaceChildren();
  }
  previewLayer.innerHTML = "";
  armed = null;
  return owner;
}

/** While `node` is pointed at or has the focus, shows a preview and some texts. */
export function explain(node, preview, ...texts) {
  const lines = texts.filter(Boolean);
  const show = () => {
    if (!$("menu").hidden && !$("menu").contains(node)) return;
    previewLayer.innerHTML = preview ?? "";
    $("tip").replaceChildren(...lines.map((text) => element("p", {}, text)));
    if (lines.length) float($("tip"), node);
  };
  const hide = () => {
    $("tip").hidden = true;
    if (!armed) previewLayer.innerHTML = "";
  };
  node.onpointerenter = (event) => event.pointerType === "mouse" && show();
  node.onpointerleave = (event) => event.pointerType === "mouse" && hide();
  node.onfocus = () => node.matches(":focus-visible") && show();
  node.onblur = hide;
  return show;
}

function padded([x, y, width, height]) {
  return [x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
}

function holds([x, y, width, height], [left, top, wide, tall]) {
  return left >= x && top >= y && left + wide <= x + width && top + tall <= y + height;
}

function panel(frame) {
  const made = element("div", { className: "panel" }, drawing(frame, '<use href="#scene"/>'));
  made.style.setProperty("--width", frame[2]);
  made.style.setProperty("--height", frame[3]);
  return made;
}

function placed(node, [left, top, wide, tall], [x, y, width, height]) {
  node.style.left = `${(100 * (left - x)) / width}%`;
  node.style.top = `${(100 * (top - y)) / height}%`;
  node.style.width = `${(100 * wide) / width}%`;
  node.style.height = `${(100 * tall) / height}%`;
  return node;
}

function spot(name, choices, note, choose) {
  const only = choices.length === 1 ? choices[0] : null;
  const captions = [...new Set(choices.map((choice) => choice.caption))].filter(Boolean);
  const button = element(
    "button",
    { className: choices.length ? "spot lit" : "spot", tabIndex: choices.length ? -1 : 0 },
    captions.length && element("span", {}, captions.length > 1 ? "choose" : captions[0]),
  );
  button.dataset.spot = name;
  button.ariaLabel = [...choices.map((choice) => choice.label), note].filter(Boolean).join("; ");
  if (choices.length > 1) button.ariaHasPopup = "menu";
  button.classList.toggle("placing", Boolean(only?.group));
  const show = explain(button, only?.preview, note, only && !only.group && only.detail);
  button.onclick = (event) => {
    const wasArmed = armed === only;
    closeFloating();
    if (choices.length > 1) return openMenu(button, choices, note, choose);
    if (!only) return show();
    if (event.pointerType !== "touch" || !(only.group || note)) return choose(only, event);
    if (wasArmed) return choose(only);
    armed = only;
    show();
  };
  return button;
}

function openMenu(owner, choices, note, choose) {
  const items = choices.map((choice) => {
    const words = element("span", {}, choice.label, element("small", {}, choice.detail));
    const item = element("button", { role: "menuitem" }, icon(choice.icon), words);
    item.onclick = (event) => choose(choice, event);
    explain(item, choice.preview);
    return item;
  });
  $("menu").replaceChildren(...(note ? [element("p", {}, note)] : []), ...items);
  $("menu").owner = owner;
  // Where the pictures say it all, a strip of them hides less of the board.
  $("menu").classList.toggle("icons", choices.every((choice) => choice.icon && !choice.detail));
  float($("menu"), owner);
  items[0].focus({ preventScroll: true });
}
