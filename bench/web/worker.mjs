// Does one thing and is then thrown away, since mcl-wasm holds one curve at a time.
// It imports late, so that a module that fails to load is named in a message.

addEventListener('message', async ({ data: job }) => {
  try {
    const value = job ? (await import('./job.mjs')).runJob(job) : (await import('./survey.mjs')).survey();
    postMessage({ type: 'end', value: await value });
  } catch (error) {
    postMessage({ type: 'failure', text: error.message });
  }
});
