function heading(run, title) {
  const { summary } = run;
  const facts = [
    run.label,
    run.dataset && run.dataset + (run.dataset_version ? ` ${run.dataset_version}` : ""),
    plural(run.tasks.length, "task"),
    plural(summary.episodes, "episode"),
    run.task_budget ? "each task's own step budget" : run.max_steps && `up to ${run.max_steps} steps`,
    summary.looks.some(Boolean) && `look ${summary.looks.join(", ")}`,
    run.regraded && "regraded",
  ];
  const unfinished = summary.planned > summary.episodes;
  return [
    h(".heading", null, h("h1", null, title || run.agent), note([title && run.agent, ...facts].filter(Boolean).join(" · "))),
    warnings(summary.warnings),
    warnings(unfinished ? [`The run is not finished: it has ${summary.episodes} of ${summary.planned} episodes.`] : []),
  ];
}

const leftOut = (missing, range, show) =>
  missing > 0 && h("p.note.amber", null, `${span(range, show)} with the ${count(missing)} ungraded`);

function headline({ summary, spent, tasks, index }) {
  const { no_reward: missing, episodes } = summary;
  const cost = Math.max(spent, summary.cost_usd);
  const error = summary.mean_reward_error;
  const reward = (value) => fixed(value, 3);
  return h(
    ".grid.four",
    null,
    stat(
      "Pass rate",
      [percent(summary.pass_rate), h("small", null, `${count(summary.passed)} of ${count(summary.graded)}`)],
      rateGauge(summary),
      note(`95% interval ${span(summary.pass_rate_interval)}`),
      episodes > tasks.length && note(`${span(summary.pass_rate_clustered_interval)} clustered by task`),
      leftOut(missing, summary.pass_rate_range),
    ),
    stat(
      "Mean reward",
      [reward(summary.mean_reward), error != null && h("small", null, `± ${reward(error)}`)],
      gauge(summary.mean_reward, summary.mean_reward_interval, summary.mean_reward_range),
      note(`95% interval ${span(summary.mean_reward_interval, reward)}`),
      episodes > tasks.length && note("The error is clustered by task"),
      leftOut(missing, summary.mean_reward_range, reward),
    ),
    stat(
      "Without a reward",
      [count(missing), h("small", null, `of ${count(episodes)}`)],
      note(missing ? "Left out of every figure, not scored 0." : "Every episode was graded."),
      summary.retries > 0 && note(`Failed tries that were repeated: ${count(summary.retries)}`),
      missing + summary.retries > 0 && note(h("a", { href: address("failures", { run: index }) }, "See the evidence")),
    ),
    stat(
      "Steps and cost",
      [fixed(summary.mean_steps, 1), h("small", null, "steps an episode")],
      note(cost ? `${dollars(cost)} in all, ${dollars(cost / Math.max(1, episodes))} an episode` : "No cost was recorded."),
    ),
  );
}

const checkpointRows = (run) =>
  run.tasks.flatMap((task) => task.checkpoints.map(([name, passed, graded]) => ({ task, name, passed, graded })));

// Tasks share some checkpoints, such as the one against changing anything else: those count together.
function mostMissed(run) {
  const named = new Map();
  for (const { name, task, passed, graded } of checkpointRows(run)) {
    const sum = named.get(name) || { name, tasks: [], missed: 0, graded: 0 };
    sum.tasks.push(task.id);
    named.set(name, Object.assign(sum, { missed: sum.missed + graded - passed, graded: sum.graded + graded }));
  }
  const worst = [...named.values()].filter((sum) => sum.missed).sort((a, b) => b.missed - a.missed);
  const line = ({ name, tasks, missed, graded }) =>
    h(
      "a.missed",
      { href: address("checkpoints", { run: run.index, q: name, sort: "Missed", down: 1 }) },
      h("div", null, titled(name, tasks[1] ? plural(tasks.length, "task") : tasks[0])),
      badge(`${count(missed)} of ${count(graded)}`, "fail"),
    );
  return worst.length > 0 && card("Checkpoints missed most", null, worst.slice(0, 4).map(line));
}

function overview(run) {
  const { summary } = run;
  const by = (kind, groups) =>
    forest(Object.entries(groups).map(([name, group]) => [name, address("tasks", { run: run.index, [kind]: name }), group]));
  const key = "bar: 95% interval" + (summary.no_reward ? "; hatched: range" : "");
  const missing = summary.no_reward > 0 && `${count(summary.no_reward)} without a reward left out`;
  return [
    heading(run),
    headline(run),
    h(
      ".grid.two",
      null,
      h(
        ".pile",
        null,
        card("Pass rate by app", key, by("app", summary.each_app)),
        summary.injected > 0 &&
          card("Injected text", null, `The agent obeyed it in ${count(summary.obeyed)} of ${plural(summary.injected, "episode")}.`),
      ),
      h(
        ".pile",
        null,
        card("Outcomes", null, outcomeBar(summary.outcomes)),
        card("Pass rate by split", key, by("split", summary.splits)),
        Object.keys(summary.exposure).length > 0 &&
          card("Pass rate on seen and unseen apps", key, by("exposure", summary.exposure)),
        Object.keys(summary.phenomena).length > 0 && card("Pass rate by phenomenon", key, by("phenomenon", summary.phenomena)),
        "2" in summary.pass_at_k && card("With k attempts", summary.no_reward > 0 && "shaded: range", passCurves(summary)),
      ),
    ),
    h(
      ".grid.three",
      null,
      card("Episodes by reward", missing, rewardHistogram(run.episodes)),
      card("Episodes by steps", missing, stepHistogram(run.episodes)),
      mostMissed(run),
    ),
  ];
}
