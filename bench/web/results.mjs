// Shows rows as they arrive: for each suite, a bar chart a row, a plot a series, and a table.
import { cells } from '../report.mjs';
import { barChart, sizeChart } from './charts.mjs';
import { byId, element } from './dom.mjs';

/** @typedef {import('../measure.mjs').Row} Row */

/** @type {WeakMap<Element, (width: number) => Element>} */
const painters = new WeakMap();

/** Charts are drawn at their real width, so that their text is never scaled. */
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const width = Math.floor(contentRect.width);
    if (width === 0 || target.dataset.width === `${width}`) continue;
    target.dataset.width = width;
    requestAnimationFrame(() => target.replaceChildren(painters.get(target)(width)));
  }
});

/** @type {(title: string, caption: string, paint: (width: number) => Element) => HTMLElement} */
function card(title, caption, paint) {
  const canvas = element('div', { className: 'chart' });
  painters.set(canvas, (width) => {
    const chart = paint(width);
    chart.role = 'img';
    chart.ariaLabel ??= chart.querySelector('svg[aria-label]').ariaLabel;
    return chart;
  });
  observer.observe(canvas);
  return element('article', { className: 'card' }, element('h3', {}, title), canvas, element('small', {}, caption));
}

/** @type {(row: Row) => string} */
function caption({ rounds, note, yardsticks = [] }) {
  const all = Object.values(rounds);
  const compared = all.length - yardsticks.length;
  const check = compared > 1 ? `${compared} contenders agree` : 'One contender, with none to check it against';
  return `${check}. ${all[0].length === 1 ? 'One round' : `${all[0].length} rounds`}. ${note ?? ''}`.trim();
}

/** @type {(rows: Row[]) => HTMLElement} */
function table(rows) {
  const [headings, ...lines] = cells('Operation', rows);
  const line = ([name, ...times]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...times.map((time) => element('td', {}, time || '–')));
  return element(
    'table',
    {},
    element('thead', {}, element('tr', {}, ...headings.map((text) => element('th', { scope: 'col' }, text)))),
    element('tbody', {}, ...lines.map(line)),
  );
}

/** @type {(suite: string, title: string) => HTMLElement} */
function addSection(suite, title) {
  const section = element(
    'section',
    { id: `suite-${suite}` },
    element('h2', {}, title),
    element('div', { className: 'cards bars' }),
    element('div', { className: 'cards sizes' }),
    // It scrolls sideways on a phone, so the keyboard must reach it.
    element('div', { className: 'card table', tabIndex: 0, role: 'region', ariaLabel: `Table of ${title}` }),
  );
  return byId('results').appendChild(section);
}

/**
 * Shows the last of a suite's rows.
 * @type {(suite: string, title: string, rows: Row[]) => void}
 */
export function showRow(suite, title, rows) {
  const [, bars, sizes, tableBox] = (byId(`suite-${suite}`) ?? addSection(suite, title)).children;
  const row = rows.at(-1);
  bars.append(card(row.name, caption(row), (width) => barChart(row, width)));
  tableBox.replaceChildren(table(rows));

  const series = rows.filter(({ scale }) => scale && scale.series === row.scale?.series);
  if (series.length < 2) return;
  const heading = `${row.scale.series}: cost against size`;
  const plot = card(heading, 'Both axes are logarithmic. Lower is faster.', (width) => sizeChart(series, width));
  const earlier = [...sizes.children].find((other) => other.firstChild.textContent === heading);
  if (earlier) earlier.replaceWith(plot);
  else sizes.append(plot);
}

/** @type {(text: string) => void} */
export function showProblem(text) {
  byId('problems').append(element('p', {}, text));
}

/** @type {() => void} */
export function clearResults() {
  observer.disconnect();
  for (const id of ['results', 'problems']) byId(id).replaceChildren();
}
