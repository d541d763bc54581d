// A run as a file. The JSON has the fields of `npm run bench`'s, but for the processor, which a page cannot know.
import { table } from '../report.mjs';
import { element } from './dom.mjs';

/**
 * @typedef {object} Report
 * @property {string} engine
 * @property {string} backend The one that optate picks here.
 * @property {number} clockStep In milliseconds.
 * @property {boolean} cancelled
 * @property {string[]} problems
 * @property {Record<string, string>} titles Of the suites.
 * @property {Record<string, (import('../measure.mjs').Row & { ratios: Record<string, number> })[]>} suites
 */

/** @type {(report: Report) => string} */
function markdown({ engine, cancelled, problems, titles, suites }) {
  const notes = new Set(Object.values(suites).flatMap((rows) => rows.flatMap(({ note }) => note ?? [])));
  const blocks = [
    ...Object.entries(suites).map(([suite, rows]) => table(titles[suite], rows)),
    `${engine}. Each time is the best round's. In brackets: the peer's time over the first column's.`,
    ...notes,
    ...(cancelled ? ['The run was cancelled.'] : []),
    ...problems,
  ];
  return `${blocks.join('\n\n')}\n`;
}

/** @type {Record<string, { type: string, write: (report: Report) => string }>} */
const FORMATS = {
  json: { type: 'application/json', write: (report) => `${JSON.stringify(report, null, 2)}\n` },
  md: { type: 'text/markdown', write: markdown },
};

/** @type {(report: Report, extension: 'json' | 'md') => void} */
export function download(report, extension) {
  const { type, write } = FORMATS[extension];
  const href = URL.createObjectURL(new Blob([write(report)], { type }));
  element('a', { href, download: `optate-bench.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
