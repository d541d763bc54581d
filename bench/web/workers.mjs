// The page's side of the workers.

/**
 * @typedef {import('./job.mjs').Job} Job
 * @typedef {import('./job.mjs').News} News
 */

/** @type {(job: Job | null, onNews?: (news: News) => void, signal?: AbortSignal) => Promise<any>} */
async function inWorker(job, onNews, signal) {
  const worker = new Worker(new URL('./worker.mjs', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = ({ message }) =>
        reject(new Error(message ?? 'A worker did not start. The page must be served over HTTP, with all its files.'));
      worker.onmessage = ({ data }) => {
        if (data.type === 'end') resolve(data.value);
        else if (data.type === 'failure') reject(new Error(data.text));
        else onNews(data);
      };
      worker.postMessage(job);
    });
  } finally {
    worker.onmessage = null;
    worker.terminate();
  }
}

/** @type {() => Promise<import('./survey.mjs').Survey>} */
export const takeSurvey = () => inWorker(null);

/**
 * Runs jobs one at a time, so that none slows another. Here `done` is a fraction of all the work.
 * @type {(jobs: Job[], onNews: (suite: string, news: News) => void, signal: AbortSignal) => Promise<void>}
 */
export async function runJobs(jobs, onNews, signal) {
  const total = jobs.flatMap((job) => job.cases).length;
  let before = 0;
  for (const job of jobs) {
    const pass = (news) => onNews(job.suite, { ...news, done: (before + news.done) / total });
    pass({ type: 'step', text: 'loading the libraries', done: 0 });
    try {
      await inWorker(job, pass, signal);
    } catch (error) {
      if (signal.aborted) return;
      pass({ type: 'problem', text: `the suite stopped: ${error.message}` });
    }
    before += job.cases.length;
  }
}
