// Edits to whole lines: headings, lists, quotes, indents and tables.
const blocks = (() => {
  const INDENT = 40;
  const box = (tag, attributes = {}) => ({ tag, attributes });
  const blank = (path = []) => ({ tag: "p", style: {}, path, chars: [] });
  const depthOf = (line, pattern) => line.path.findLastIndex(({ tag }) => pattern.test(tag));
  const around = (line, pattern) => line.path[depthOf(line, pattern)];
  const cellOf = (line) => around(line, /^t[dh]$/);
  const listDepth = (line) => (line.path.at(-1)?.tag === "li" && /^[uo]l$/.test(line.path.at(-2)?.tag) ? line.path.length - 2 : -1);
  const kindOf = (list) => (list?.attributes["data-type"] === "taskList" ? "tasks" : list?.tag);
  const listKind = (line) => kindOf(line.path[listDepth(line)]);
  const newList = (kind) => (kind === "tasks" ? box("ul", { "data-type": "taskList" }) : box(kind));
  const newItem = (list) => box("li", kindOf(list) === "tasks" ? { "data-checked": "false", "data-type": "taskItem" } : {});
  const caretAt = (line) => { editor.from = editor.to = { line, at: 0 }; };
  const current = () => editor.lines[editor.from.line];

  // The path for a line that follows this one: in a list, that is a new item.
  const nextPath = (line) => (listDepth(line) < 0 ? line.path : line.path.with(-1, newItem(line.path.at(-2))));

  // Takes a line out of its innermost list or quote, and says whether it had one.
  function lift(line) {
    if (listDepth(line) >= 0) line.path = nextPath({ path: line.path.slice(0, -2) });
    else if (line.path.at(-1)?.tag === "blockquote") line.path = line.path.slice(0, -1);
    else return false;
    return true;
  }

  function toggleList(kind) {
    const lines = editor.selectedLines();
    if (lines.every((line) => listKind(line) === kind)) return lines.forEach(lift);
    for (const line of lines) {
      const previous = editor.lines[editor.lines.indexOf(line) - 1];
      const joins = previous && listKind(previous) === kind && previous.path.at(-3) === line.path.at(-1);
      if (listDepth(line) < 0) {
        const list = joins ? previous.path.at(-2) : newList(kind);
        Object.assign(line, { tag: line.tag === "hr" ? "hr" : "p", path: [...line.path, list, newItem(list)] });
      } else if (listKind(line) !== kind) {
        const depth = listDepth(line);
        const list = Object.assign(line.path[depth], newList(kind));
        for (const { path } of editor.lines) if (path[depth] === list && path[depth + 1]) Object.assign(path[depth + 1], newItem(list));
      }
    }
  }

  function toggleQuote() {
    const lines = editor.selectedLines();
    const quoted = lines.every((line) => around(line, /^blockquote$/));
    const quote = box("blockquote");
    for (const line of lines) {
      line.path = line.path.filter(({ tag }) => tag !== "blockquote");
      if (!quoted) line.path = line.path.toSpliced(depthOf(line, /^t[dh]$/) + 1, 0, quote);
    }
  }

  function sink(line) {
    const depth = listDepth(line);
    const above = editor.lines[editor.lines.indexOf(line) - 1]?.path ?? [];
    if (above[depth] !== line.path[depth] || above[depth + 1] === line.path[depth + 1]) return;
    const list = kindOf(above[depth + 2]) === listKind(line) ? above[depth + 2] : newList(listKind(line));
    line.path = [...above.slice(0, depth + 2), list, line.path.at(-1)];
  }

  function indent(steps) {
    for (const line of editor.selectedLines()) {
      const margin = Math.min(10 * INDENT, (parseInt(line.style["margin-left"]) || 0) + steps * INDENT);
      if (listDepth(line) >= 0) (steps > 0 ? sink : lift)(line);
      else line.style["margin-left"] = margin > 0 ? `${margin}px` : "";
    }
  }

  // Puts lines below the caret's, or in its place if that is empty, with a line to go on typing in after them.
  function insert(added) {
    const { lines, to } = editor;
    const spare = lines[to.line].tag === "p" && !lines[to.line].chars.length && !lines[to.line].path.length;
    const outer = lines[to.line].path[0];
    const last = outer ? lines.findLastIndex(({ path }) => path[0] === outer) : to.line;
    const at = spare ? last : last + 1;
    lines.splice(at, 0, ...added, ...(at === lines.length ? [blank()] : []));
    caretAt(added[0].tag === "hr" ? at + 1 : at);
  }

  function insertTable([rows, columns]) {
    const table = [box("table"), box("tbody")];
    const row = (tr, tag) => Array.from({ length: columns }, () => blank([...table, tr, box(tag)]));
    insert(Array.from({ length: rows }, (_, n) => row(box("tr"), n ? "td" : "th")).flat());
  }

  // The caret's table as rows of cells of lines, with the caret's place in it.
  function grid() {
    const [line, groups] = [current(), (lines, key) => [...Map.groupBy(lines, key).values()]];
    if (!cellOf(line)) return null;
    const inTable = editor.lines.filter((other) => cellOf(other) && around(other, /^table$/) === around(line, /^table$/));
    const rows = groups(inTable, (other) => around(other, /^tr$/)).map((row) => groups(row, cellOf));
    const row = rows.findIndex((cells) => cells.flat().includes(line));
    return { rows, row, column: rows[row].findIndex((cell) => cell.includes(line)) };
  }

  const rowPath = (line) => line.path.slice(0, depthOf(line, /^tr$/) + 1);
  const putAfter = (line, added) => editor.lines.splice(editor.lines.indexOf(line) + 1, 0, ...added);

  function discard(lines) {
    const at = editor.lines.indexOf(lines[0]);
    editor.lines = editor.lines.filter((line) => !lines.includes(line));
    if (!editor.lines.length) editor.lines.push(blank());
    caretAt(at);
  }

  const TABLE_EDITS = {
    addRow({ rows, row }) {
      const path = rowPath(current()).with(-1, box("tr"));
      putAfter(rows[row].flat().at(-1), rows[row].map(() => blank([...path, box("td")])));
    },
    addColumn({ rows, column }) {
      const line = current();
      for (const last of rows.map((cells) => (cells[column] ?? cells.at(-1)).at(-1))) putAfter(last, [blank([...rowPath(last), box(cellOf(last).tag)])]);
      caretAt(editor.lines.indexOf(line));
    },
    deleteRow: ({ rows, row }) => discard(rows[row].flat()),
    deleteColumn: ({ rows, column }) => discard(rows.flatMap((cells) => cells[column] ?? [])),
    deleteTable: ({ rows }) => discard(rows.flat(2)),
  };

  // Tab walks the cells of a table, and adds a row after the last.
  function tab(steps) {
    const place = grid();
    if (!place) return indent(steps);
    const cells = place.rows.flat();
    const next = cells.indexOf(place.rows[place.row][place.column]) + steps;
    if (next === cells.length) {
      TABLE_EDITS.addRow(place);
      caretAt(editor.lines.indexOf(cells.at(-1).at(-1)) + 1);
    } else if (next >= 0) {
      editor.from = { line: editor.lines.indexOf(cells[next][0]), at: 0 };
      editor.to = editor.endOf(editor.lines.indexOf(cells[next].at(-1)));
    }
  }

  function toggleTask(line = current()) {
    const attributes = around(line, /^li$/)?.attributes;
    if (attributes?.["data-checked"]) attributes["data-checked"] = String(attributes["data-checked"] !== "true");
  }

  return {
    blank, cellOf, listKind, nextPath, lift, toggleList, toggleQuote, indent, insertTable, tab, toggleTask,
    insertRule: () => insert([{ ...blank(), tag: "hr" }]),
    editTable: (name) => grid() && TABLE_EDITS[name](grid()),
    setTag(tag) { for (const line of editor.selectedLines()) if (line.tag !== "hr") line.tag = tag; },
    setStyle(name, value) { for (const line of editor.selectedLines()) line.style[name] = value; },
  };
})();
