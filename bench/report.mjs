// Formats results as a Markdown table, which also reads well in a terminal.

/** @typedef {import('./measure.mjs').Row} Row */

/** @type {(milliseconds: number) => string} */
export function duration(milliseconds) {
  const [scale, unit] = [
    [1e-3, 's'],
    [1, 'ms'],
    [1e3, 'µs'],
  ].find(([scale]) => milliseconds * scale >= 0.9995) ?? [1e6, 'ns'];
  return `${(milliseconds * scale).toPrecision(3)} ${unit}`;
}

/** @type {(ratio: number) => string} */
export const factor = (ratio) => `${ratio.toFixed(ratio < 9.95 ? 1 : 0)}×`;

/**
 * Each peer's time over that of the first contender, which is optate as users get it.
 * @type {(row: Row) => Record<string, number>}
 */
export function ratios({ milliseconds }) {
  const [ours] = Object.values(milliseconds);
  const peers = Object.entries(milliseconds).filter(([name]) => !name.startsWith('optate'));
  return Object.fromEntries(peers.map(([name, time]) => [name, time / ours]));
}

/**
 * A table's cells, with the headings first.
 * @type {(title: string, rows: Row[]) => string[][]}
 */
export function cells(title, rows) {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row.milliseconds)))];
  const cell = (row, name) => {
    const [time, ratio] = [row.milliseconds[name], ratios(row)[name]];
    const caveat = row.yardsticks?.includes(name) ? ', a yardstick on another curve' : '';
    return (time ? duration(time) : '') + (ratio ? ` (${factor(ratio)}${caveat})` : '');
  };
  return [[title, ...names], ...rows.map((row) => [row.name, ...names.map((name) => cell(row, name))])];
}

/** @type {(title: string, rows: Row[]) => string} */
export function table(title, rows) {
  const lines = cells(title, rows);
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((line) => `| ${line.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`).join('\n');
}
