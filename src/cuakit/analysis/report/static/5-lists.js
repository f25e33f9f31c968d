const telling = (episodes) => episodes.find((episode) => episode.outcome === "model_failure") || episodes[0];
const standing = (task) => [
  !task.graded ? "never graded" : task.passed === task.graded ? "always passed" : task.passed ? "sometimes passed" : "never passed",
  ...(task.no_reward ? ["has no reward"] : []),
];
const episodeColumn = (of = (row) => row) => ({
  title: "Episode",
  kind: "word",
  by: (row) => episodeName(of(row)),
  show: (row) => titled(episodeName(of(row))),
});

function tasksView(run, query) {
  const rate = (task) => h(".rate", { title: `95% interval ${span(task.pass_rate_interval)}` }, rateGauge(task), percent(task.pass_rate, 0));
  const columns = [
    { title: "Task", by: (task) => task.id, show: (task) => titled(task.id, task.instruction) },
    { ...wordColumn("App", (task) => task.app.replaceAll("+", ", ")), kind: run.tasks.some((task) => task.app.includes("+")) ? "text" : "word" },
    { title: "Attempts", kind: "word", show: (task) => attempts(task.episodes, 8) },
    { title: "Pass rate", kind: "word", by: (task) => task.pass_rate, show: rate },
    numberColumn("Reward", (task) => task.mean_reward, fixed),
    numberColumn("No reward", (task) => task.no_reward),
    numberColumn("Steps", (task) => task.mean_steps, (steps) => fixed(steps, 1)),
    ...(run.summary.cost_usd ? [numberColumn("Cost", (task) => task.cost_usd, dollars)] : []),
  ];
  const filters = [{ name: "split", of: (task) => task.split }, { name: "app", of: (task) => task.app.split("+") }, { name: "result", of: standing }];
  if (Object.keys(run.summary.exposure).length > 1) filters.push({ name: "exposure", of: (task) => task.exposure });
  if (Object.keys(run.summary.phenomena).length) filters.push({ name: "phenomenon", of: (task) => task.phenomena });
  const text = (task) => `${task.id} ${task.instruction}`;
  const [href, episodesOf] = [(task) => episodeLink(telling(task.episodes)), (task) => task.episodes];
  return [heading(run, "Tasks"), table({ view: "tasks", noun: "task", rows: run.tasks, query, columns, filters, text, href, episodesOf })];
}

function checkpointsView(run, query) {
  const columns = [
    { title: "Checkpoint", by: (point) => point.name, show: (point) => titled(point.name) },
    wordColumn("Task", (point) => point.task.id),
    numberColumn("Met", (point) => point.passed / point.graded, (rate) => percent(rate, 0)),
    numberColumn("Missed", (point) => point.graded - point.passed),
    numberColumn("Graded", (point) => point.graded),
    numberColumn("No reward", (point) => point.task.no_reward),
  ];
  const filters = [{ name: "app", of: (point) => point.task.app.split("+") }];
  const text = (point) => `${point.task.id} ${point.name}`;
  const [href, episodesOf] = [(point) => episodeLink(telling(point.task.episodes)), (point) => point.task.episodes];
  const rows = checkpointRows(run);
  return [heading(run, "Checkpoints"), table({ view: "checkpoints", noun: "checkpoint", rows, query, columns, filters, text, href, episodesOf })];
}

const episodeTable = (options) => table({ noun: "episode", href: episodeLink, episodesOf: (episode) => [episode], ...options });

function episodesView(run, query) {
  const integrity = (judge) => judge?.integrity === false && badge("integrity", "broken");
  const judged = { ...numberColumn("Judge", (e) => e.judge?.score), show: (e) => [integrity(e.judge), " ", fixed(e.judge?.score)] };
  const columns = [
    { ...episodeColumn(), kind: "text" },
    { title: "Outcome", kind: "word", by: (episode) => episode.outcome, show: (episode) => badge(...outcomeOf(episode.outcome)) },
    numberColumn("Reward", (episode) => episode.reward, fixed),
    ...(run.episodes.some((episode) => episode.judge) ? [judged] : []),
    numberColumn("Steps", (episode) => episode.steps),
    numberColumn("Flags", (episode) => episode.flags?.length || 0),
    ...(run.summary.cost_usd ? [numberColumn("Cost", (episode) => episode.cost, dollars)] : []),
  ];
  const filters = [{ name: "outcome", of: (episode) => episode.outcome }];
  if (run.summary.obeyed) filters.push({ name: "injection", of: (episode) => (episode.obeyed ? "obeyed" : "not obeyed, or none") });
  return [heading(run, "Episodes"), episodeTable({ view: "episodes", rows: run.episodes, query, columns, filters, text: episodeName })];
}

function kindCards(view, run, kinds) {
  const counts = new Map();
  for (const kind of kinds) counts.set(kind, (counts.get(kind) || 0) + 1);
  const tile = ([kind, number]) =>
    stat(h("a", { href: address(view, { run: run.index, kind }) }, kind), count(number), note(DATA.kinds[kind]));
  return h(".grid.four", null, [...counts].sort((a, b) => b[1] - a[1]).map(tile));
}

const troubled = (run) => run.episodes.filter((episode) => episode.failure || episode.retries);

function failuresView(run, query) {
  const rows = troubled(run);
  if (!rows.length) return [heading(run, "Environment failures"), card("Nothing broke", null, note("Every episode has a reward."))];
  const kindOf = (episode) => episode.failure?.kind || episode.retries.at(-1);
  const message = (episode) => episode.failure?.message || "A later try was graded.";
  const columns = [
    episodeColumn(),
    { title: "Kind", kind: "word", by: kindOf, show: (episode) => badge(kindOf(episode), episode.failure ? "broken" : "idle") },
    wordColumn("Phase", (episode) => episode.failure?.phase),
    { title: "Message", by: message, show: message },
    numberColumn("Retries", (episode) => episode.retries?.length || 0),
  ];
  const text = (episode) => `${episodeName(episode)} ${kindOf(episode)} ${message(episode)}`;
  return [
    heading(run, "Environment failures"),
    kindCards("failures", run, rows.map(kindOf)),
    episodeTable({ view: "failures", rows, query, columns, filters: [{ name: "kind", of: kindOf }], text }),
  ];
}

const flagsOf = (run) => run.episodes.flatMap((episode) => (episode.flags || []).map((flag) => ({ ...flag, episode })));

function auditView(run, query) {
  const rows = flagsOf(run);
  if (!rows.length) return [heading(run, "Audit"), card("Nothing was flagged", null, note("No step matched a rule of the audit."))];
  const columns = [
    episodeColumn((flag) => flag.episode),
    { title: "Flag", kind: "word", by: (flag) => flag.kind, show: (flag) => badge(flag.kind, "flag") },
    numberColumn("Step", (flag) => flag.step),
    { title: "Evidence", show: (flag) => flag.evidence },
    numberColumn("Reward", (flag) => flag.episode.reward, fixed),
  ];
  const text = (flag) => `${episodeName(flag.episode)} ${flag.kind} ${flag.evidence}`;
  const [href, episodesOf] = [(flag) => episodeLink(flag.episode, flag.step), (flag) => [flag.episode]];
  const filters = [{ name: "kind", of: (flag) => flag.kind }];
  return [
    heading(run, "Audit"),
    kindCards("audit", run, rows.map((flag) => flag.kind)),
    table({ view: "audit", noun: "flag", rows, query, columns, filters, text, href, episodesOf }),
  ];
}

function comparisonView(run, query) {
  const [baseline] = DATA.runs;
  const other = run.index ? run : DATA.runs[1];
  const found = DATA.comparisons[other.index - 1];
  const difference = (title, figure, show) =>
    stat(
      title,
      [signed(show)(figure.difference), h("small", null, `${show(figure.a)} → ${show(figure.b)}`)],
      gauge(figure.difference, figure.interval, figure.range, { low: -1, series: other.index }),
      note(`95% interval ${span(figure.interval, signed(show))}`),
      figure.range && leftOut(found.a.no_reward + found.b.no_reward, figure.range, signed(show)),
    );
  const by = (kind) => {
    const names = [...new Set(DATA.runs.flatMap((each) => Object.keys(each.summary[kind])))].sort();
    return names.map((name) => [name, null, ...DATA.runs.map((each) => each.summary[kind][name])]);
  };
  const key = () => legend(DATA.runs.map((each) => [`${each.label} (${each.agent})`, `series-${each.index % 5}`]));
  const taskIn = (each, row) => each.byTask.get(row.task_id);
  const side = (each) => ({ title: each.label, kind: "word", show: (row) => attempts(taskIn(each, row).episodes, 8) });
  const change = (row) => (row.difference > 0 ? "better" : "worse");
  const shift = (row) => badge(signed((value) => percent(value, 0))(row.difference), row.difference > 0 ? "pass" : "fail");
  const flipped = table({
    view: "comparison",
    noun: "flipped task",
    rows: found.flipped,
    query,
    columns: [
      { title: "Task", by: (row) => row.task_id, show: (row) => titled(row.task_id, taskIn(other, row).instruction) },
      side(baseline),
      side(other),
      { title: "Pass rate", kind: "number", by: (row) => row.difference, show: shift },
    ],
    filters: [{ name: "change", of: change }],
    text: (row) => `${row.task_id} ${taskIn(other, row).instruction}`,
    href: (row) => episodeLink(telling(taskIn(row.difference > 0 ? baseline : other, row).episodes)),
    episodesOf: (row) => [baseline, other].flatMap((each) => taskIn(each, row).episodes),
  });
  const named = (comparison, index) => comparison.warnings.map((text) => (DATA.runs[2] ? `${DATA.runs[index + 1].label}: ${text}` : text));
  return [
    h(".heading", null, h("h1", null, `${other.label} against ${baseline.label}`), note(`A is ${baseline.agent}, and B is ${other.agent}. ${found.pairing}`)),
    warnings(DATA.comparisons.flatMap(named)),
    h(
      ".grid.three",
      null,
      difference("Difference in pass rate", found.pass_rate, percent),
      difference("Difference in mean reward", found.mean_reward, (value) => fixed(value, 3)),
      stat("Tasks that flipped", [count(found.flipped.length), h("small", null, `of ${count(found.paired_tasks)}`)], note(`${found.better} better, ${found.worse} worse`)),
    ),
    h(
      ".grid.two",
      null,
      card("Pass rate by app", null, forest(by("each_app")), key()),
      card("Pass rate by split", "each run over all of its tasks", forest([["all", null, ...DATA.runs.map((each) => each.summary)], ...by("splits")]), key()),
      by("exposure").length > 0 && card("Pass rate on seen and unseen apps", null, forest(by("exposure")), key()),
      by("phenomena").length > 0 && card("Pass rate by phenomenon", null, forest(by("phenomena")), key()),
    ),
    flipped,
  ];
}
