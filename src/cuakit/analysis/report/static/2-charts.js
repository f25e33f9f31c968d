// A figure on its scale: the dot, its 95% interval, and behind them its range over episodes without a reward.
function gauge(value, interval, range, { low = 0, high = 1, series = 0 } = {}) {
  const at = (x) => ((x - low) / (high - low)) * 100;
  const between = (ends) => ({ style: `left:${at(ends[0])}%;width:${at(ends[1]) - at(ends[0])}%` });
  return h(
    `.gauge.series-${series % 5}`,
    null,
    low < 0 && h("i.zero"),
    range && range[1] - range[0] > 1e-9 && h("i.range", between(range)),
    interval && h("i.interval", between(interval)),
    value != null && h("i.dot", { style: `left:${at(value)}%` }),
  );
}

const rateGauge = (group, series) => gauge(group.pass_rate, group.pass_rate_interval, group.pass_rate_range, { series });

// Each row is a label, a link or null, and the figures of one or more runs.
function forest(rows) {
  const lines = rows.flatMap(([label, href, ...groups]) =>
    groups.map((group, series) => {
      const name = series ? "" : href ? h("a", { href }, label) : label;
      const figures = group && [
        rateGauge(group, series),
        h("b", null, percent(group.pass_rate, 0)),
        h("span", null, `${count(group.passed)}/${count(group.graded)}`),
        h(group.no_reward ? "span.amber" : "span", null, count(group.no_reward)),
      ];
      const title = group && `95% interval ${span(group.pass_rate_interval)}; range ${span(group.pass_rate_range)}`;
      return h(series ? ".line.more" : ".line", { title }, h(".name", null, name), figures);
    }),
  );
  const axis = h(".axis", null, ["0%", "50%", "100%"].map((tick) => h("span", null, tick)));
  const heads = ["rate", "passed", "no reward"].map((head) => h("span", null, head));
  return h(".forest", { style: `--lines:${lines.length + 1}` }, h(".line.heads", null, h("span"), axis, heads), lines);
}

const legend = (entries) =>
  h(".legend", null, entries.map(([text, tone]) => h("span", null, h(`i.${tone}`), text)));

function outcomeBar(outcomes) {
  const parts = Object.keys(OUTCOMES).filter((name) => outcomes[name]);
  const bar = parts.map((name) => h(`i.${outcomeOf(name)[1]}`, { style: `flex:${outcomes[name]}` }));
  const entries = parts.map((name) => [`${outcomeOf(name)[0]} ${count(outcomes[name])}`, outcomeOf(name)[1]]);
  return [h(".stack", null, bar), legend(entries)];
}

// Passed episodes are stacked on failed ones.
function histogram(episodes, labels, binOf) {
  const bins = labels.map((label) => ({ label, pass: 0, fail: 0 }));
  for (const episode of episodes) if (episode.reward != null) bins[binOf(episode)][outcomeOf(episode.outcome)[1]]++;
  const most = Math.max(1, ...bins.map((bin) => bin.pass + bin.fail));
  const column = (bin) =>
    h(
      ".column",
      { title: `${bin.label}: ${bin.pass} passed, ${bin.fail} failed` },
      h("b", null, bin.pass + bin.fail ? count(bin.pass + bin.fail) : ""),
      ["pass", "fail"].map((tone) => bin[tone] > 0 && h(`i.${tone}`, { style: `height:${(bin[tone] / most) * 130}px` })),
      h("span", null, bin.label),
    );
  return h(".histogram", null, bins.map(column));
}

function rewardHistogram(episodes) {
  const labels = ["0", "<0.2", "<0.4", "<0.6", "<0.8", "<1", "1"];
  return histogram(episodes, labels, ({ reward }) => (reward === 1 ? 6 : reward && 1 + Math.floor(reward * 5)));
}

function stepHistogram(episodes) {
  const most = episodes.reduce((longest, episode) => Math.max(longest, episode.steps), 1);
  const width = Math.ceil(most / 8);
  const label = (_, bin) => (width > 1 ? `${bin * width + 1}–${(bin + 1) * width}` : String(bin + 1));
  const labels = Array.from({ length: Math.ceil(most / width) }, label);
  return histogram(episodes, labels, ({ steps }) => Math.max(0, Math.ceil(steps / width) - 1));
}

function passCurves(summary) {
  const depths = Object.keys(summary.pass_at_k);
  const x = (index) => 56 + (index * 290) / (depths.length - 1);
  const y = (value) => 140 - value * 124;
  const points = (values) => values.map((value, index) => `${x(index)},${y(value)}`);
  const curve = (name, series) => {
    const values = depths.map((k) => summary[name][k]);
    const [lows, highs] = [0, 1].map((end) => points(depths.map((k) => summary[`${name}_range`][k][end])));
    const title = (index) => svg("title", null, `k = ${depths[index]}: ${percent(values[index])}`);
    return svg(
      "g",
      { class: `series-${series}` },
      svg("polygon", { points: [...lows, ...highs.reverse()].join(" ") }),
      svg("polyline", { points: points(values).join(" ") }),
      values.map((value, index) => svg("circle", { cx: x(index), cy: y(value), r: 3.5 }, title(index))),
      svg("text", { x: 354, y: y(values.at(-1)) + 4, class: "end" }, percent(values.at(-1), 0)),
    );
  };
  const grid = [0, 0.5, 1].map((value) => [
    svg("line", { x1: 44, x2: 346, y1: y(value), y2: y(value) }),
    svg("text", { x: 38, y: y(value) + 4, "text-anchor": "end" }, percent(value, 0)),
  ]);
  const every = Math.ceil(depths.length / 8);
  const ticks = depths.map((k, i) => i % every === 0 && svg("text", { x: x(i), y: 160, "text-anchor": "middle" }, `k=${k}`));
  return [
    svg("svg", { class: "curves", viewBox: "0 0 390 166", role: "img" }, grid, ticks, curve("pass_at_k", 0), curve("pass_all_k", 1)),
    legend([["pass@k: any of k", "series-0"], ["pass^k: all of k", "series-1"]]),
  ];
}
