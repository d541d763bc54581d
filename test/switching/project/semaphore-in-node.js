import { signal } from './semaphore.js';

const { artifacts, count, others } = JSON.parse(process.argv[2]);
console.log(JSON.stringify(await signal(artifacts, count, others)));
