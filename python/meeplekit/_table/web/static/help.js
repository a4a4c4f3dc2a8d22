// A game's page of help.

import { $, element } from "./dom.js";
import { say } from "./server.js";

/** `cards` are the texts of those in sight. */
export async function showHelp(game, cards = []) {
  const reply = await fetch(`help-${game}.html`).catch(() => null);
  if (!reply?.ok) return say("The help could not be fetched.");
  $("rules").innerHTML = await reply.text();
  const texts = [...new Set(cards)].map((text) => element("p", {}, text));
  $("cards").replaceChildren(...(texts.length ? [element("h3", {}, "Cards in sight"), ...texts] : []));
  $("guide").showModal();
  $("guide").scrollTop = 0;
}

$("guide").onclick = (event) => {
  const { left, right, top, bottom } = $("guide").getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (event.target === $("guide") && (x < left || x > right || y < top || y > bottom)) $("guide").close();
};
