// The benchmark's measuring, on a simulated clock that only the contenders move.
import { describe, expect, test, vi } from 'vitest';
import { browserName } from '../../bench/engine.mjs';
import { Lineup } from '../../bench/lineup.mjs';

const clock = { time: 0, step: 0.001 };
vi.spyOn(performance, 'now').mockImplementation(() => {
  clock.time += 0.0001;
  return Math.floor(clock.time / clock.step) * clock.step;
});
const { INPUTS, measure } = await import('../../bench/measure.mjs');

/** Its first run costs more, as if it compiled something. */
function contender(name, cost, { result = 'same', firstCost = cost, seen = new Set() } = {}) {
  function run(input) {
    clock.time += seen.size === 0 ? firstCost : cost;
    seen.add(input);
    return result;
  }
  return { name, run, read: (value) => value };
}
const caseOf = (...contenders) => ({ name: 'case', contenders: () => contenders });

test.each([0.001, 0.1, 1, 16.67])('a clock with steps of %s ms gives each cost within a fiftieth', async (step) => {
  clock.step = step;
  const costs = { quick: 0.013, 'slow to start': 0.37, slow: 7.3 };
  const contenders = Object.entries(costs).map(([name, cost]) =>
    contender(name, cost, name === 'slow to start' ? { firstCost: 400 } : {}),
  );
  const { milliseconds, rounds } = await measure(caseOf(...contenders), 3);
  for (const [name, cost] of Object.entries(costs)) {
    expect(rounds[name].length).toBeGreaterThan(1);
    expect(milliseconds[name]).toBe(Math.min(...rounds[name]));
    for (const time of rounds[name]) expect(Math.abs(time / cost - 1)).toBeLessThanOrEqual(0.02);
  }
  clock.step = 0.001;
});

test('an operation that fills a batch by itself still sees every input', async () => {
  const seen = new Set();
  await measure(caseOf(contender('ours', 2, { seen })), 1);
  expect(seen.size).toBe(INPUTS);
});

describe('faults', () => {
  const broken = { ...contender('broken', 1), run: () => Promise.reject(new Error('no memory')) };
  const lenient = (messages = []) => new Lineup({ onFailure: (message) => messages.push(message) });

  test('a disagreement always stops the case', async () => {
    const testCase = caseOf(contender('ours', 1), contender('theirs', 1, { result: 'other' }));
    await expect(measure(testCase, 1, lenient())).rejects.toThrow('theirs disagrees with ours');
  });

  test('a peer that fails stops the case, unless the lineup goes on without it', async () => {
    const [testCase, messages] = [caseOf(contender('ours', 1), broken, contender('third', 1)), []];
    await expect(measure(testCase, 1)).rejects.toThrow('broken failed: no memory');
    const { milliseconds } = await measure(testCase, 1, lenient(messages));
    expect([Object.keys(milliseconds), messages]).toEqual([['ours', 'third'], ['broken failed: no memory']]);
  });

  test('a peer never takes the place of a first contender that fails', async () => {
    await expect(measure(caseOf(broken, contender('theirs', 1)), 1, lenient())).rejects.toThrow('broken failed');
  });
});

test.each([
  ['Firefox 140', 'Gecko/20100101 Firefox/140.0'],
  ['Edge 141', 'AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36 Edg/141.0.0.0'],
  ['Safari 18.4', 'AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.4 Mobile/15E148 Safari/604.1'],
  ['WebKit 605', 'AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/141.0.0.0 Mobile/15E148 Safari/604.1'],
  ['An unknown browser', 'Other/1'],
])('names %s', (name, userAgent) => expect(browserName(userAgent)).toBe(name));
