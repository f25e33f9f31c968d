const VIEWS = {
  ...(DATA.runs[1] && { comparison: ["Comparison", comparisonView] }),
  overview: ["Overview", overview],
  tasks: ["Tasks", tasksView],
  checkpoints: ["Checkpoints", checkpointsView],
  episodes: ["Episodes", episodesView],
  failures: ["Environment failures", failuresView, troubled],
  audit: ["Audit", auditView, flagsOf],
};
let keys = {};
let drawings = 0;

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function drawBar(view, run) {
  const to = (name, index = run.index) => address(name, { run: DATA.runs[1] && index });
  const tabs = Object.entries(VIEWS).map(([name, [title, , counted]], index) => {
    const number = counted?.(run).length;
    keys[index + 1] = () => (location.hash = to(name));
    const current = name === view && "page";
    return h("a", { href: to(name), "aria-current": current, title: `Key ${index + 1}` }, title, number > 0 && h("small", null, count(number)));
  });
  const onchange = (event) => (location.hash = to(view in VIEWS ? view : "overview", event.target.value));
  const options = DATA.runs.map((each) => h("option", { value: each.index, selected: each === run }, each.label));
  const logo = svg("svg", { viewBox: "0 0 24 24", width: 22 }, svg("rect", { width: 24, height: 24, rx: 6 }), svg("path", { d: "M7 5.5l11 6-4.7 1.5-2 5z" }));
  document.getElementById("bar").replaceChildren(
    h(".brand", null, logo, "CUA-Bench Kit"),
    h("nav", null, tabs),
    h(".tools", null, DATA.runs.length > 1 && h("select", { "aria-label": "Run", onchange }, options), h("button", { onclick: switchTheme, "aria-label": "Light or dark" }, "◐")),
  );
}

function footer() {
  const files = ["report.md", "summary.csv", "tasks.csv", "checkpoints.csv", "episodes.csv"];
  const links = files.map((name) => h("a", { href: `${DATA.files}/${name}` }, name));
  return h("footer.note", null, h("span", null, `Written ${DATA.written} by cuakit ${DATA.kit_version}`), links);
}

async function draw() {
  const [name, search] = location.hash.slice(1).split("?");
  const [query, drawing, main] = [new URLSearchParams(search), ++drawings, document.getElementById("view")];
  const episode = name === "episode" && DATA.episodes[Number(query.get("id"))];
  const view = episode || Object.hasOwn(VIEWS, name) ? name : Object.keys(VIEWS)[0];
  const run = episode?.run || DATA.runs[Number(query.get("run") ?? NaN)] || DATA.runs.at(-1);
  const own = {};
  const lost = () => warnings(["This episode's file is missing. The page needs the folder that was written with it."]);
  const content = episode ? await episodeView(episode, query, own).catch(lost) : VIEWS[view][1](run, query);
  if (drawing !== drawings) return;
  keys = own;
  drawBar(view, run);
  main.className = view;
  main.replaceChildren();
  fill(main, null, [content, footer()]);
  document.title = `${episode ? episodeName(episode) : VIEWS[view][0]} · ${run.label} · CUA-Bench Kit`;
  scrollTo(0, 0);
}

function moveAmongRows(by) {
  const rows = [...document.querySelectorAll("tbody tr")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const search = document.querySelector("input[type=search]");
  const inTable = search && { "/": () => search.focus(), j: () => moveAmongRows(1), k: () => moveAmongRows(-1) };
  const inSearch = { Enter: () => moveAmongRows(1), ArrowDown: () => moveAmongRows(1) };
  const here = event.target === search ? inSearch : event.target.matches("select") ? {} : { ...keys, ...inTable };
  const act = here[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (act) (event.preventDefault(), act());
});
addEventListener("hashchange", draw);
draw();
