// Talks to the server, which holds all that is shown.

import { $ } from "./dom.js";

const RETRY_MILLISECONDS = 2000;

let page = { version: -1 };
let show = null;

export function say(text) {
  $("message").textContent = text;
}

/** The answer to a query; or null, once the reason has been told. */
export async function ask(name, fields = {}) {
  const { version, since } = page;
  const body = JSON.stringify({ version, ...fields });
  try {
    const reply = await fetch(name, { method: "POST", body });
    if (reply.ok) return await reply.json();
    const reason = await reply.text();
    if (since === page.since) say(reason);
  } catch {
    sayLost();
  }
  return null;
}

/** Sends a command, unless one is under way, and tells whether it was obeyed. */
export async function change(name, fields) {
  if (document.body.ariaBusy) return false;
  document.body.ariaBusy = "true";
  const next = await ask(name, fields);
  if (next) await receive(next);
  else document.body.ariaBusy = null;
  return Boolean(next);
}

/** Gives `draw` each new page, until the server closes. */
export async function watch(draw) {
  show = draw;
  let lost = false;
  while (!page.closed) {
    const address = lost ? "page" : `page?after=${page.version}`;
    const next = await fetch(address).then((reply) => reply.json()).catch(() => null);
    if (next) {
      if (lost) say("");
      await receive(next);
    } else {
      sayLost();
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
    lost = !next;
  }
}

async function receive(next) {
  if (next.version <= page.version) return;
  const screen = await import(`./${next.script}.js`);
  if (next.version <= page.version) return;
  const fresh = next.since !== page.since;
  page = next;
  document.body.ariaBusy = null;
  say("");
  show(screen, page, fresh);
}

function sayLost() {
  if (!page.closed) say("There is no answer from meeplekit play. See its terminal.");
}
