// The script of a page that a bundler builds.
import { check } from './check.js';

check().then((report) => parent.postMessage(report, '*'));
