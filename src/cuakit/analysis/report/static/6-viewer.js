const waiting = new Map();
// Each episode's script calls this.
window.loaded = (id, detail) => waiting.get(id)?.(detail);

function loadEpisode(id) {
  return new Promise((resolve, reject) => {
    const script = h("script", { src: `${DATA.files}/episodes/${id}.js`, onerror: reject, onload: reject });
    waiting.set(id, resolve);
    document.head.append(script);
    script.addEventListener("load", () => (script.remove(), waiting.delete(id)));
  });
}

function arrow([x, y], [toX, toY], unit) {
  const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return [
    svg("line", { x1: x, y1: y, x2: toX, y2: toY, "stroke-width": 3 * unit }),
    svg("path", { d: "M4,0 L-12,-8 L-12,8 Z", transform: `translate(${toX} ${toY}) rotate(${turn}) scale(${unit})` }),
  ];
}

function mark(call, number, [width, height]) {
  const unit = width / 1000;
  const scrolls = call.name === "scroll";
  const point = call.point || (scrolls && [width / 2, height / 2]);
  const end = scrolls ? [point[0] + Math.sign(call.dx || 0) * 80 * unit, point[1] + Math.sign(call.dy || 0) * 80 * unit] : call.end;
  const [x, y, across, down] = call.name === "zoom" && point && end ? [...point, end[0] - point[0], end[1] - point[1]] : call.box || [];
  return svg(
    "g",
    { class: "mark" },
    across > 0 && down > 0 && svg("rect", { x, y, width: across, height: down, rx: 3 * unit, "stroke-width": 2 * unit }),
    point && end && call.name !== "zoom" && arrow(point, end, unit),
    point && [
      svg("circle", { class: "halo", cx: point[0], cy: point[1], r: 20 * unit }),
      svg("circle", { class: "spot", cx: point[0], cy: point[1], r: (number ? 9 : 6) * unit, "stroke-width": 2 * unit }),
      number > 0 && svg("text", { x: point[0], y: point[1] + 4 * unit, "font-size": 11 * unit }, String(number)),
    ],
  );
}

function screenOf(screen, calls, size, asText) {
  const caption = calls.length > 0 && h(".caption", null, calls.map((call) => call.text).join("  ›  "));
  if (asText || !screen.image) return h("pre.page", null, screen.text || "Nothing of this screen was recorded.");
  const marks = size && calls.map((call, index) => mark(call, calls[1] ? index + 1 : 0, size));
  const overlay = size && svg("svg", { viewBox: `0 0 ${size[0]} ${size[1]}` }, marks);
  const lost = (event) => event.target.parentNode.replaceChildren(h("pre.page", null, "The screenshot is not where the run was. Write the report again, with --standalone if it is to be moved."));
  const shape = size && `aspect-ratio:${size[0]}/${size[1]}`;
  return [h(".shot", { style: shape }, h("img", { src: screen.image, alt: "Screenshot", onerror: lost }), overlay), caption];
}

const checkLine = (holds, text, weight, reason) =>
  h(
    ".check",
    null,
    h(`span.square.${holds ? "pass" : "fail"}`, { "aria-label": holds ? "met" : "missed" }, holds ? "✓" : "✕"),
    h("div", null, text, reason && note(reason)),
    weight != null && h("span.note", null, fixed(weight)),
  );

function changesCard({ changes, max_changes: most }) {
  const line = ({ path, old, new: now, damage }) =>
    h(".change", null, h("div", null, h("code", null, path), damage && [" ", badge("damage", "fail")]), old != null && h("del", null, old), now != null && h("ins", null, now));
  const empty = !changes ? "The run kept no state of this episode." : !changes.length && "Nothing changed.";
  const aside = changes?.length > most && `the first ${most}`;
  return card("Changes to the state", aside, empty ? note(empty) : changes.slice(0, most).map(line));
}

const damageCard = ({ damage }) =>
  damage.length > 0 && card("Damage", "each record halves the reward", damage.map((line) => h("div", null, h("code", null, line))));

function evidenceCard(failure, title) {
  const file = ({ name, text, image }) =>
    h("details", { open: "" }, h("summary", null, name), image ? h("img", { src: image, alt: name }) : h("pre", null, text));
  const words = [h("p", null, badge(failure.kind, "broken"), " ", failure.message), note(DATA.kinds[failure.kind])];
  return card(title, `during ${failure.phase}`, h(".evidence", null, words, failure.files.map(file)));
}

function verdictCard(verdict) {
  const lines = [...verdict.items, ...verdict.checks].map((item) => checkLine(item.holds, item.text, item.weight, item.reason));
  const title = `Judge: ${verdict.score == null ? "no score" : fixed(verdict.score)}`;
  return card(title, verdict.model, verdict.error && note(verdict.error), lines);
}

// The task, each step on the screen that it was chosen from, and the last screen. Numbers are the trajectory's own.
function scenesOf(detail) {
  const screens = [detail.first, ...detail.steps.map((step) => step.after)];
  const title = (step) => step.calls.map((call) => call.text).join("; ") || "no action";
  const ending = { done: "The agent finished", max_steps: "Out of steps", max_seconds: "Out of time", refusal: "The model refused", context_overflow: "Out of context" }[detail.ended_by];
  const start = { id: 1, title: "The task is given", calls: [], screen: detail.first };
  if (!detail.steps.length) return [{ ...start, title: "The first screen. No steps were recorded." }];
  return [
    start,
    ...detail.steps.map((step, index) => ({ ...step, title: title(step), screen: screens[index] })),
    { id: "end", title: ending || "The last screen", calls: [], screen: screens.at(-1) },
  ];
}

async function episodeView(episode, query, keys) {
  const detail = await loadEpisode(episode.id);
  const scenes = scenesOf(detail);
  const { episodes, back } = browsing.episodes.includes(episode) ? browsing : { episodes: episode.run.episodes };
  const [stage, words, place] = [h(".screen"), h(".pile"), h("span.note")];
  const asked = scenes.findIndex((scene) => String(scene.id) === query.get("step"));
  let [at, asText] = [asked < 0 ? 1 : asked, false];
  const flagsAt = (scene) => detail.flags.filter((flag) => flag.step === scene.id);
  const list = scenes.map((scene, index) =>
    h(
      "button.scene",
      { onclick: () => show(index), title: scene.title },
      h("span.note", null, scene.id === "end" ? "" : String(scene.id)),
      h(".title", null, scene.title),
      flagsAt(scene).length > 0 ? badge("flag", "flag") : Boolean(scene.error) && badge("error", "fail"),
    ),
  );
  const steps = h("nav.card.scenes", { "aria-label": "Steps" }, list);

  function show(index) {
    at = Math.max(0, Math.min(scenes.length - 1, index));
    const scene = scenes[at];
    list.forEach((button, each) => button.setAttribute("aria-current", each === at));
    steps.scrollTop = list[at].offsetTop - steps.clientHeight / 2;
    place.textContent = scene.screen.url.replace(/^https?:\/\/[^/]+/, "").replace(/[?&]sid=[^&#]*/, "");
    fill(stage, null, (stage.replaceChildren(), [screenOf(scene.screen, scene.calls, detail.size, asText)]));
    const said = [
      flagsAt(scene).map((flag) => h("p", null, badge(flag.kind, "flag"), " ", flag.evidence)),
      scene.error && h("p", null, badge("error", "fail"), " ", scene.error),
      scene.reasoning && [h("h3", null, "Reasoning"), h("p.said", null, scene.reasoning)],
      scene.message && [h("h3", null, "Message"), h("p.said", null, scene.message)],
    ].flat().filter(Boolean);
    words.replaceChildren(said.length ? card(`Step ${scene.id}`, null, said) : "");
    if (scenes[at + 1]?.screen.image) new Image().src = scenes[at + 1].screen.image;
    history.replaceState(null, "", episodeLink(episode, scene.id));
  }

  const neighbour = (by) => episodes[episodes.indexOf(episode) + by];
  const travel = (by) => () => neighbour(by) && location.replace(episodeLink(neighbour(by)));
  const leave = back || address("tasks", { run: episode.run.index });
  Object.assign(keys, {
    ArrowRight: () => show(at + 1),
    ArrowLeft: () => show(at - 1),
    Home: () => show(0),
    End: () => show(Infinity),
    j: travel(1),
    k: travel(-1),
    t: () => ((asText = !asText), show(at)),
    Escape: () => (location.hash = leave),
  });
  const control = (key, sign, text, disabled) => h("button", { onclick: keys[key], disabled }, h("kbd", null, sign), text);
  const facts = [
    episode.reward != null && `reward ${fixed(episode.reward)}`,
    plural(episode.steps, "step"),
    episode.cost > 0 && dollars(episode.cost),
    DATA.runs[1] && episode.run.label,
  ];
  const points = detail.checkpoints.map((point) => checkLine(point.passed, point.name, point.weight));
  const met = `${detail.checkpoints.filter((point) => point.passed).length} of ${points.length}`;
  const tools = h(".tools", null, control("ArrowLeft", "←", "Back"), control("ArrowRight", "→", "Next"), control("t", "T", "Page text"), detail.video && h("a", { href: detail.video }, "Video"), place);
  const hasScreens = Boolean(detail.first.image || detail.first.text || detail.steps.length);
  show(at);
  return [
    h(
      ".heading.episode",
      null,
      h("h1", null, episodeName(episode)),
      badge(...outcomeOf(episode.outcome)),
      h("span.note", null, facts.filter(Boolean).join(" · ")),
      h(".tools", null, control("k", "K", "Previous", !neighbour(-1)), control("j", "J", "Next episode", !neighbour(1)), control("Escape", "Esc", "Close")),
    ),
    h("p.instruction", null, detail.instruction),
    warnings(detail.lost ? [detail.lost] : []),
    detail.failure && evidenceCard(detail.failure, "Why there is no reward"),
    hasScreens &&
      h(
        ".viewer",
        null,
        steps,
        h("section.card.stage", null, tools, stage),
        h(".pile.aside", null, words, points.length > 0 && card("Checkpoints", met, points), damageCard(detail), detail.verdicts.map(verdictCard), changesCard(detail)),
      ),
    detail.retries.map((failure, index) => evidenceCard(failure, `Try ${index + 1}, which was repeated`)),
  ];
}
