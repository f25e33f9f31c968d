// The page's side of the protocol: sends events to the server in order, and shows each answer.
const page = (() => {
  const html = document.documentElement;
  const root = document.getElementById("root");
  const sid = new URLSearchParams(location.search).get("sid");
  const fragments = "fragments" in html.dataset;
  const queue = [];
  const afterDraw = [];
  const MAX_TEXT = 2_000_000;
  const MAX_BODY = 32 * 2 ** 20;
  let busy = null;
  let now = Number(html.dataset.now);
  let route = html.dataset.route;

  const RealDate = Date;
  window.Date = class extends RealDate {
    constructor(...args) { super(...(args.length ? args : [now])); }
    static now() { return now; }
  };

  function addressOf(to) {
    const address = new URL(fragments ? "/" : `/${to.replace(/^[/\\]+/, "")}`, location.origin);
    if (sid) address.searchParams.set("sid", sid);
    if (fragments) address.hash = to;
    return address.href;
  }

  function routeOf(address) {
    if (fragments && address.hash.startsWith("#/")) return address.hash.slice(1);
    const query = new URLSearchParams(address.search);
    query.delete("sid");
    return address.pathname + (query.size ? `?${query}` : "");
  }

  function show(answer, { body, source, kind }) {
    now = answer.now;
    document.title = answer.title;
    const moved = answer.route !== route;
    const sameScreen = kind === "input" && answer.route.split("?")[0] === route.split("?")[0];
    route = answer.route;
    if (kind === "history" || (moved && sameScreen)) history.replaceState(null, "", addressOf(route));
    else if (moved) history.pushState(null, "", addressOf(route));

    const waiting = queue.filter((event) => event.kind === "input").map((event) => event.source);
    const typing = new Set(kind === "input" ? [source, ...waiting] : waiting);
    morph.apply(root, answer.html, typing);
    const settled = source?.isConnected && !answer.refused && !typing.has(source);
    if (settled && kind === "submit") clear(source, body.form);
    if (settled && kind === "enter" && source.value === body.value) morph.restore(source);
    if (source?.isConnected && kind === "change" && source.matches("select, [type=checkbox], [type=radio]")) {
      if (!source.form && !queue.some((event) => event.source === source)) morph.restore(source);
    }
    if (moved && !sameScreen) for (const pane of root.querySelectorAll("[data-top]")) pane.scrollTo(0, 0);
    for (const callback of afterDraw) callback();
    if (answer.refused) root.querySelector("[aria-invalid]")?.focus();
  }

  // Empties a form that went through, but not of what was typed into it since.
  function clear(form, sent) {
    for (const control of form.elements) {
      const typed = control.matches("textarea, input:not([type=checkbox], [type=radio])");
      if (!typed || control.value === sent[control.name]?.[0]) morph.restore(control);
    }
  }

  async function drain() {
    while (queue.length) {
      const event = queue.shift();
      const query = new URLSearchParams({ ...(sid && { sid }), tab: html.dataset.tab });
      try {
        // A repeated click is made out only now, from the page as the clicks before it have left it.
        if (typeof event.body === "function") event.body = event.body();
        const files = await event.body?.files;
        if (!event.body) continue;
        let body = JSON.stringify({ ...event.body, files });
        const texts = [event.body.value ?? "", ...Object.values(event.body.form ?? {}).flat()];
        if (body.length > MAX_BODY || texts.some((text) => text.length > MAX_TEXT)) body = '{"tooLarge": true}';
        const response = await fetch(`/_event?${query}`, { method: "POST", body });
        if (response.status === 409) {
          location.reload();
          break;
        }
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        show(await response.json(), event);
      } catch (error) {
        reportError(error);
      }
    }
    // At once, and not in a later microtask: an event that is sent in between would wait for ever.
    busy = null;
  }

  function send(body, source = null, kind = "") {
    const last = queue.at(-1);
    if (kind === "input" && last?.kind === kind && last.source === source) last.body = body;
    else queue.push({ body, source, kind });
    busy ??= Promise.resolve().then(drain);
  }

  addEventListener("popstate", () => send({ visit: routeOf(location) }, null, "history"));
  addEventListener("DOMContentLoaded", () => {
    if (fragments && location.hash.startsWith("#/")) send({ visit: routeOf(location) }, null, "history");
    else history.replaceState(null, "", addressOf(route));
    for (const callback of afterDraw) callback();
  });

  // A driver awaits this instead of guessing when the page has settled.
  window.cuakitIdle = async () => { while (busy) await busy; };
  window.cuakitRedraw = (shown) => send(shown ? { shown } : { waited: true });

  return { root, send, addressOf, routeOf, afterDraw: (callback) => afterDraw.push(callback) };
})();
