// The charts, as SVG. Their text and axes take the colour of what surrounds them.
import * as Plot from '@observablehq/plot';
import { duration, factor } from '../report.mjs';
import { colourOf } from './colours.mjs';

/** @typedef {import('../measure.mjs').Row} Row */

const STYLE = { fontSize: '12px', fontFamily: 'inherit', overflow: 'visible' };

/** @type {(milliseconds: number) => string} */
const tickLabel = (milliseconds) => (milliseconds ? duration(milliseconds).replace(/\.0+ |(\.\d)0 /, '$1 ') : '0');

/**
 * The text under a tick. It is not passed as `tickFormat`, with which a logarithmic axis labels only round numbers.
 * @type {(size: number) => string}
 */
const sizeLabel = (size) => size.toLocaleString('en');

/**
 * The least time that three rounds in four did not exceed.
 * @type {(times: number[]) => number}
 */
export const upperQuartile = (times) => [...times].sort((a, b) => a - b)[Math.ceil(0.75 * times.length) - 1];

/** @type {(row: Row) => { name: string, best: number, upper: number, label: string }[]} */
function bars({ milliseconds, rounds }) {
  const [ours] = Object.values(milliseconds);
  return Object.entries(milliseconds).map(([name, best], i) => ({
    name,
    best,
    upper: upperQuartile(rounds[name]),
    label: duration(best) + (i > 0 ? ` · ${factor(best / ours)}` : ''),
  }));
}

/**
 * A bar for each contender's best round, with a whisker to the upper quartile of its rounds.
 * @type {(row: Row, width: number) => SVGSVGElement}
 */
export function barChart(row, width) {
  const data = bars(row);
  const cap = { y: 'name', inset: 3, stroke: 'currentColor' };
  // Where there is no room beside a bar, its name and its time go above it.
  const isNarrow = width < 380;
  const [marginLeft, marginRight] = isNarrow ? [4, 4] : [104, 100];
  const ticks = Math.max(3, (width - marginLeft - marginRight) / 90);
  const label = isNarrow
    ? { y: 'name', text: 'label', frameAnchor: 'right', dy: -14 }
    : { y: 'name', text: 'label', x: 'upper', textAnchor: 'start', dx: 6 };
  const name = isNarrow ? { textAnchor: 'start', dx: 4, dy: -14 } : {};
  return Plot.plot({
    width,
    height: (isNarrow ? 35 : 24) * data.length + 26,
    marginTop: 2,
    marginRight,
    marginBottom: isNarrow ? 14 : 24,
    marginLeft,
    style: STYLE,
    ariaLabel: `${row.name}: ${data.map(({ name, label }) => `${name} ${label}`).join('; ')}`,
    x: { axis: null, domain: [0, Math.max(...data.map(({ upper }) => upper))] },
    y: { domain: data.map(({ name }) => name), padding: isNarrow ? 0.66 : 0.28 },
    marks: [
      Plot.gridX({ ticks }),
      Plot.axisX({ ticks, tickFormat: tickLabel, tickSize: 0, tickPadding: 4, label: null, fillOpacity: 0.7 }),
      Plot.axisY({ tickSize: 0, tickPadding: isNarrow ? 4 : 8, label: null, ...name }),
      Plot.barX(data, { x: 'best', y: 'name', fill: ({ name }) => colourOf(name) }),
      Plot.ruleY(data, { x1: 'best', x2: 'upper', y: 'name' }),
      Plot.tickX(data, { x: 'best', ...cap }),
      Plot.tickX(data, { x: 'upper', ...cap }),
      Plot.text(data.slice(0, 1), { ...label, fontWeight: 700 }),
      Plot.text(data.slice(1), label),
    ],
  });
}

/**
 * The time for each item against the number of items, for the rows of one series.
 * @type {(rows: Row[], width: number) => HTMLElement}
 */
export function sizeChart(rows, width) {
  const { series, item } = rows[0].scale;
  const data = rows.flatMap((row) => {
    const { size } = row.scale;
    return bars(row).map(({ name, best, upper }) => ({ name, size, best: best / size, upper: upper / size }));
  });
  const sizes = rows.map(({ scale }) => scale.size);
  const names = [...new Set(data.map(({ name }) => name))];
  const times = data.flatMap(({ best, upper }) => [best, upper]);
  const [least, most] = [Math.min(...times) / 1.3, Math.max(...times) * 1.3];
  const ticks = Array.from({ length: 36 }, (_, i) => [1, 2, 5][i % 3] * 10 ** (Math.floor(i / 3) - 7));
  const title = ({ name, size, best }) => `${name}: ${duration(best * size)} for ${size} ${item}s`;
  return Plot.plot({
    width,
    height: 280,
    marginTop: 28,
    marginRight: 16,
    marginBottom: 40,
    marginLeft: 58,
    style: STYLE,
    ariaLabel: `${series}: time per ${item} against the number of ${item}s. The table has the times.`,
    x: { type: 'log', inset: 14 },
    y: {
      type: 'log',
      domain: [least, most],
      grid: true,
      label: `time per ${item}`,
      ticks: ticks.filter((tick) => tick >= least && tick <= most),
      tickFormat: tickLabel,
    },
    color: { domain: names, range: names.map(colourOf) },
    symbol: { domain: names, legend: true, style: STYLE },
    marks: [
      Plot.axisX(sizes, { label: `${item}s`, text: sizeLabel }),
      Plot.line(data, { x: 'size', y: 'best', stroke: 'name', strokeWidth: 2 }),
      Plot.ruleX(data, { x: 'size', y1: 'best', y2: 'upper', stroke: 'name', marker: 'tick' }),
      Plot.dot(data, { x: 'size', y: 'best', fill: 'name', symbol: 'name', r: 4, title }),
    ],
  });
}
