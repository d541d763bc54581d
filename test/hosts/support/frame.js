// Runs in the browser: opens a page in a frame, and waits for its report.
export default (src) =>
  new Promise((resolve, reject) => {
    addEventListener('message', ({ data }) => resolve(data));
    setTimeout(() => reject(new Error(`${src} did not report.`)), 90_000);
    document.body.append(Object.assign(document.createElement('iframe'), { src }));
  });
