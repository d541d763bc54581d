import { check } from '../check-by-url.js';

parent.postMessage(await check(), '*');
