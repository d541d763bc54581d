import { signal } from '../semaphore.js';

// The address ends in #COUNT.
const count = Number(location.hash.slice(1));
signal({ wasm: '/semaphore.wasm', zkey: '/semaphore.zkey' }, count)
  .catch((error) => `${error}\n${error.stack}`)
  .then((report) => parent.postMessage(report, '*'));
