// Draws a campaign's last minutes: grants and refusals of all nodes, and the latency of this one.

const SECONDS_SHOWN = 90;
// Nodes save their refusals every few seconds, so the newest are not all there yet.
const REFUSALS_BEHIND = 4;
const COLOURS = {
  grants: "#6663f5", p50: "#14a89a", p99: "#6663f5",
  sold_out: "#ef5466", user_limit: "#f5a623", rate_limited: "#2f9bf0", no_chances: "#b45cf0",
  not_started: "#14a89a", paused: "#8792ab", ended: "#a1785a", unavailable: "#d6336c",
};
const OTHER_COLOUR = "#7a9a2e";

const { series: address, zone, labels: labelsJson } = document.getElementById("charts").dataset;
const labels = JSON.parse(labelsJson);
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const clock = clockIn(zone);

function clockIn(timeZone) {
  const options = { timeStyle: "medium", hourCycle: "h23" };
  try {
    return new Intl.DateTimeFormat("en-GB", { ...options, timeZone });
  } catch {
    // Java knows zones that browsers do not, such as UTC+08:00. The axis then names the zone it uses.
    return new Intl.DateTimeFormat("en-GB", { ...options, timeStyle: "long", timeZone: "UTC" });
  }
}

function element(name, text = "") {
  return Object.assign(document.createElement(name), { textContent: text });
}

class Chart {
  constructor(name) {
    this.figure = document.getElementById(`chart-${name}`);
    this.box = this.figure.querySelector(".plot");
    this.legend = this.figure.querySelector(".legend");
    new ResizeObserver(() => this.plot?.setSize(this.size())).observe(this.box);
  }

  size() {
    return { width: this.box.clientWidth, height: this.box.clientHeight };
  }

  /** Shows lines, a map from a name to its value at each of the times, up to the given second. */
  show(end, times, lines) {
    this.end = end;
    const names = Object.keys(lines);
    if (!this.plot || String(names) !== String(this.names)) {
      this.names = names;
      this.plot?.destroy();
      this.plot = new uPlot(this.options(), [[], ...names.map(() => [])], this.box);
    }
    this.plot.setData([times, ...Object.values(lines)]);
    this.writeLegend(this.plot);
    this.figure.dataset.peak = Math.max(0, ...Object.values(lines).flat());
  }

  options() {
    const axis = {
      stroke: () => getComputedStyle(this.legend).color,
      font: `11px ${getComputedStyle(this.legend).fontFamily}`,
      ticks: { show: false },
    };
    const grid = { stroke: () => getComputedStyle(this.figure).borderTopColor, width: 1 };
    const line = (name) => {
      const stroke = COLOURS[name] ?? OTHER_COLOUR;
      // Fills that overlap would mix into a colour that the legend does not have.
      const fill = this.names.length === 1 ? `${stroke}1c` : undefined;
      return { stroke, fill, width: 1.75, points: { show: false } };
    };
    return {
      ...this.size(),
      padding: [8, 10, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      hooks: { setCursor: [(plot) => this.writeLegend(plot)] },
      scales: {
        x: { time: false, range: () => [this.end - SECONDS_SHOWN, this.end] },
        y: { range: (plot, min, max) => [0, Math.max(4, (max ?? 0) * 1.15)] },
      },
      axes: [
        {
          ...axis, size: 24, space: 70, incrs: [15, 30, 60], grid: { show: false },
          // A label at the very edge would be cut in half.
          values: (plot, seconds) => seconds.map((s) => (this.end - s < 5 ? "" : clock.format(s * 1000))),
        },
        { ...axis, size: 42, space: 28, grid, values: (plot, values) => values.map(compact.format) },
      ],
      series: [{}, ...this.names.map(line)],
    };
  }

  /** Gives each line's value under the pointer, or else its newest. */
  writeLegend(plot) {
    const entries = this.names.map((name, i) => {
      const value = plot.data[i + 1].at(plot.cursor.idx ?? -1);
      const [entry, swatch] = [element("li", labels[name] ?? name), element("i")];
      swatch.style.background = COLOURS[name] ?? OTHER_COLOUR;
      entry.prepend(swatch);
      entry.append(element("b", value == null ? "—" : compact.format(value)));
      return entry;
    });
    this.legend.replaceChildren(...(entries.length ? entries : [element("li", labels.none)]));
  }
}

const charts = { grants: new Chart("grants"), refusals: new Chart("refusals"), latency: new Chart("latency") };

async function update() {
  const headers = { "X-Background": "1" };
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(15_000) });
  const { ledgerNow, nodeNow, seconds, latencies } = await response.json();

  // The current second is left out: half counted, it would look like a drop.
  const times = Array.from({ length: SECONDS_SHOWN + 1 }, (_, i) => ledgerNow - 1 - SECONDS_SHOWN + i);
  const at = new Map(seconds.map((second) => [second.at, second]));
  charts.grants.show(ledgerNow - 1, times, { grants: times.map((time) => at.get(time)?.grants ?? 0) });

  const saved = times.filter((time) => time <= ledgerNow - REFUSALS_BEHIND);
  const refused = saved.map((time) => at.get(time)?.refusals ?? {});
  const reasons = [...new Set(refused.flatMap(Object.keys))].sort();
  const refusals = reasons.map((reason) => [reason, refused.map((counts) => counts[reason] ?? 0)]);
  charts.refusals.show(ledgerNow - 1, saved, Object.fromEntries(refusals));

  const samples = latencies.filter((sample) => sample.at >= nodeNow - SECONDS_SHOWN - 2);
  const sampled = samples.map((sample) => sample.at);
  charts.latency.show(sampled.at(-1) ?? nodeNow, sampled, {
    p50: samples.map((sample) => sample.p50 ?? null),
    p99: samples.map((sample) => sample.p99 ?? null),
  });
}

for (;;) {
  // A failure needs no word here: the page's own refresh reports it.
  if (!document.hidden) await update().catch(() => {});
  await new Promise((wake) => setTimeout(wake, 1000));
}
