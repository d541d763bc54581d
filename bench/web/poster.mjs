// Several bar charts as one SVG file that stands alone. It needs a DOM, so `scripts/chart.mjs` runs it in a browser.
import { barChart } from './charts.mjs';

const [COLUMNS, WIDTH, GAP, TITLE, LINE] = [2, 410, 20, 26, 17];

/** It has a ground of its own, since a site's theme may not be the one that the image is told of. */
const STYLE = `
  :root { color: #1f2328; font: 12px system-ui, "Liberation Sans", sans-serif }
  .ground { fill: #fff; stroke: #d1d9e0 }
  @media (prefers-color-scheme: dark) { :root { color: #e6edf3 } .ground { fill: #0d1117; stroke: #3d444d } }`;

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @type {(contents: { rows: import('../measure.mjs').Row[], captions: string[] }) => string} */
export default function poster({ rows, captions }) {
  const parts = [];
  let y = GAP;
  for (let first = 0; first < rows.length; first += COLUMNS) {
    const heights = rows.slice(first, first + COLUMNS).map((row, column) => {
      const chart = barChart(row, WIDTH);
      const title = svg('text', { y: -12, 'font-size': 14, 'font-weight': 700 }, row.name);
      parts.push(svg('g', { transform: `translate(${GAP + column * (WIDTH + GAP)} ${y + TITLE})` }, title, chart));
      chart.querySelector('style').remove();
      return Number(chart.getAttribute('height'));
    });
    y += TITLE + Math.max(...heights) + GAP / 2;
  }
  parts.push(...captions.map((text, i) => svg('text', { x: GAP, y: y + 8 + LINE * i, opacity: 0.75 }, text)));

  const [width, height] = [GAP + COLUMNS * (WIDTH + GAP), y + LINE * captions.length + GAP / 2];
  const root = svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, fill: 'currentColor', role: 'img' },
    svg('title', {}, 'The time of an operation in optate and in other libraries'),
    svg('style', {}, STYLE),
    svg('rect', { class: 'ground', x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 8 }),
    ...parts,
  );
  return `${new XMLSerializer().serializeToString(root)}\n`;
}
