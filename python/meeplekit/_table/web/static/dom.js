// Texts always go in as text. Only drawings, which the server has escaped, go in as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/** A seat's number on its colour. */
export function badge(mark, colour) {
  const made = element("span", { className: "badge" }, String(mark));
  made.style.background = colour;
  return made;
}

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export function drawing(box, markup) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("viewBox", box.join(" "));
  made.setAttribute("aria-hidden", "true");
  made.innerHTML = markup;
  return made;
}

export const icon = (markup) => markup && drawing([-20, -20, 40, 40], markup);

/** Shows a floating element under its anchor, or over it where there is no room. */
export function float(floating, anchor) {
  floating.hidden = false;
  const at = anchor.getBoundingClientRect();
  floating.style.left = "0";
  const { width, height } = floating.getBoundingClientRect();
  const left = Math.min(at.x + (at.width - width) / 2, document.body.clientWidth - width - 6);
  const top = at.bottom + height + 12 < innerHeight ? at.bottom + 6 : at.top - height - 6;
  floating.style.left = `${Math.max(6, left)}px`;
  floating.style.top = `${Math.max(6, top)}px`;
}

export function middle(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2 + scrollX, y + height / 2 + scrollY];
}

/** The candidate nearest to a point; given a direction, the nearest that lies that way. */
export function nearest(candidates, [x, y], [across, down] = [0, 0]) {
  let [best, least] = [undefined, Infinity];
  for (const candidate of candidates) {
    const [toX, toY] = middle(candidate);
    const [dx, dy] = [toX - x, toY - y];
    if ((across || down) && dx * across + dy * down < 1) continue;
    const cost = Math.hypot(dx, dy) + 2 * Math.abs(dx * down - dy * across);
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}
