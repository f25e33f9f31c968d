const PAGE_ROWS = 100;
// The episodes of the table last shown, in its order: what the viewer steps through.
let browsing = { episodes: [], back: null };

// Search, filters and order live in the address, so that Back returns to them. Only a page of rows is drawn.
function table({ view, query, rows, columns, text, filters = [], href, episodesOf, noun }) {
  const state = Object.fromEntries(query);
  const [head, body, foot, tally] = [h("tr"), h("tbody"), h(".foot"), h("span.note", { role: "status" })];
  let shown = PAGE_ROWS;

  function chosen() {
    const words = (state.q || "").toLowerCase().split(/\s+/).filter(Boolean);
    const fits = (row) =>
      filters.every(({ name, of }) => !state[name] || [of(row)].flat().includes(state[name])) &&
      words.every((word) => text(row).toLowerCase().includes(word));
    const kept = rows.filter(fits);
    const by = columns.find((column) => column.title === state.sort)?.by;
    const way = state.down ? -1 : 1;
    const order = (a, b) => (a == null) - (b == null) || (a < b ? -way : a > b ? way : 0);
    return by ? kept.sort((a, b) => order(by(a), by(b))) : kept;
  }

  function change(changes) {
    Object.assign(state, changes);
    history.replaceState(null, "", address(view, state));
    shown = PAGE_ROWS;
    draw();
  }

  function line(row) {
    const open = (event) => event.target.closest("a") || String(getSelection()) || (location.hash = href(row));
    const cells = columns.map((column) => h(`td.${column.kind || "text"}`, null, column.show(row)));
    return h("tr", { tabindex: 0, onclick: open, onkeydown: (event) => event.key === "Enter" && open(event) }, cells);
  }

  function draw() {
    const kept = chosen();
    browsing = { episodes: [...new Set(kept.flatMap(episodesOf))], back: address(view, state) };
    columns.forEach((column, index) => {
      const way = state.sort !== column.title ? "none" : state.down ? "descending" : "ascending";
      head.children[index].setAttribute("aria-sort", way);
    });
    body.replaceChildren(...kept.slice(0, shown).map(line));
    tally.textContent = (kept.length < rows.length ? `${count(kept.length)} of ` : "") + plural(rows.length, noun);
    const more = () => ((shown += 4 * PAGE_ROWS), draw());
    const left = kept.length - shown;
    foot.replaceChildren(
      left > 0 ? h("button", { onclick: more }, `Show more (${count(left)} left)`) : kept.length ? "" : "Nothing matches.",
    );
  }

  for (const { title, by, kind } of columns) {
    const sort = () => change({ sort: title, down: state.sort === title && !state.down ? 1 : "" });
    head.append(h(`th.${kind || "text"}`, null, by ? h("button", { onclick: sort }, title) : title));
  }
  const search = h("input", {
    type: "search",
    placeholder: "Filter  ( / )",
    "aria-label": "Filter",
    value: state.q,
    oninput: (event) => change({ q: event.target.value }),
  });
  const menus = filters.map(({ name, of }) => {
    const values = [...new Set(rows.flatMap(of))].sort();
    const options = values.map((value) => h("option", { value, selected: value === state[name] }, value));
    const onchange = (event) => change({ [name]: event.target.value });
    return h("select", { "aria-label": name, onchange }, h("option", { value: "" }, `Any ${name}`), options);
  });
  draw();
  const grid = h(".scrolls", null, h("table", null, h("thead", null, head), body));
  return h("section.card.listing", null, h(".tools", null, search, menus, tally), grid, foot);
}

const numberColumn = (title, by, show = count) => ({ title, by, kind: "number", show: (row) => show(by(row)) });
const wordColumn = (title, by) => ({ title, by, kind: "word", show: by });
const titled = (title, below) => [h(".title", null, title), below && h(".below", { title: below }, below)];
