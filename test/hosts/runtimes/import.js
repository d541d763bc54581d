import { check } from '../check.js';

check().then((report) => console.log(JSON.stringify(report)));
