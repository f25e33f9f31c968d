"use strict";
// Every element is made here, and text only ever becomes a text node: nothing from a run is read as markup.
const DATA = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes || {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  return fill(node, attributes, children);
}

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const NONE = "–";
const percent = (value, digits = 1) => (value == null ? NONE : `${(value * 100).toFixed(digits)}%`);
const fixed = (value, digits = 2) => (value == null ? NONE : value.toFixed(digits));
const count = (value) => value.toLocaleString("en-US");
const dollars = (value) => `$${value.toFixed(value && value < 0.1 ? 3 : 2)}`;
const span = (ends, show = percent) => (ends ? `${show(ends[0])} to ${show(ends[1])}` : NONE);
const signed = (show) => (value) => (value == null ? NONE : (value < 0 ? "−" : "+") + show(Math.abs(value)));
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const OUTCOMES = {
  passed: ["Passed", "pass"],
  model_failure: ["Failed", "fail"],
  environment_failure: ["Environment failure", "broken"],
  harness_failure: ["Harness failure", "broken"],
  unsupported: ["Unsupported", "idle"],
};
const outcomeOf = (name) => OUTCOMES[name] || [name, "idle"];
const badge = (text, tone) => h(`span.badge.${tone}`, null, text);
const note = (...text) => h("p.note", null, text);
const warnings = (texts) => texts.map((text) => h(".warning", { role: "alert" }, h("b", null, "Warning "), text));
const card = (title, aside, ...body) =>
  h("section.card", null, h("header", null, h("h2", null, title), aside && h("span.note", null, aside)), body);
const stat = (label, value, ...more) =>
  h("section.card.stat", null, h("h2", null, label), h(".value", null, value), more);

function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ""));
  return `#${view}${String(query) && "?"}${query}`;
}

DATA.episodes = [];
DATA.runs.forEach((run, index) => {
  run.index = index;
  run.byTask = new Map(run.tasks.map((task) => [task.id, Object.assign(task, { episodes: [] })]));
  run.episodes.sort((a, b) => (a.task < b.task ? -1 : a.task > b.task ? 1 : a.attempt - b.attempt));
  for (const episode of run.episodes) {
    DATA.episodes[episode.id] = Object.assign(episode, { run });
    run.byTask.get(episode.task)?.episodes.push(episode);
  }
});

const episodeName = (episode) => `${episode.task} #${episode.attempt}`;
const episodeLink = (episode, step) => address("episode", { id: episode.id, step });

function attempts(episodes, most = 16) {
  const squares = episodes.slice(0, most).map((episode) => {
    const [word, tone] = outcomeOf(episode.outcome);
    const label = `Attempt ${episode.attempt}: ${word}${episode.reward == null ? "" : `, ${fixed(episode.reward)}`}`;
    const sign = { pass: "✓", fail: "✕" }[tone] || "!";
    return h(`a.square.${tone}`, { href: episodeLink(episode), title: label, "aria-label": label, tabindex: -1 }, sign);
  });
  const all = episodes.length > most && address("episodes", { run: episodes[0].run.index, q: episodes[0].task });
  return h(".squares", null, squares, all && h("a", { href: all }, `+${episodes.length - most}`));
}
