// What is running the benchmark, and how finely it tells the time.

/** In order, since a browser also names those that it descends from. On iOS, every browser is WebKit. */
const BROWSERS = [
  ['Firefox', /Firefox\/(\d+)/],
  ['Edge', /Edg\/(\d+)/],
  ['Chrome', /Chrome\/(\d+)/],
  ['Safari', /Version\/(\d+(?:\.\d+)?).*Safari/],
  ['WebKit', /AppleWebKit\/(\d+)/],
];

/** @type {(userAgent: string) => string} */
export function browserName(userAgent) {
  const [name, pattern] = BROWSERS.find(([, pattern]) => pattern.test(userAgent)) ?? [];
  return name ? `${name} ${userAgent.match(pattern)[1]}` : 'An unknown browser';
}

/** @type {() => string} */
export function engineName() {
  const node = globalThis.process?.versions?.node;
  return node ? `Node ${node}` : browserName(navigator.userAgent);
}

/**
 * The clock's step, in milliseconds. Browsers make it coarse on purpose, unless the page is cross-origin isolated.
 * @type {() => number}
 */
export function clockStep() {
  const steps = Array.from({ length: 9 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  return steps.sort((a, b) => a - b)[4];
}
