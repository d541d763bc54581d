import { check } from '../check-by-url.js';

postMessage(await check());
