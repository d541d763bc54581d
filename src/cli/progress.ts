/** A progress bar on standard error, if that is a terminal. */
import ProgressBar from 'progress';

/** Runs `work` with a bar that it moves. The bar is erased when the work ends, in whichever way. */
export async function withProgressBar<T>(
  label: string,
  work: (onProgress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const bar = new ProgressBar(`${label} [:bar] :percent`, { total: 1000, width: 30, clear: true });
  bar.render();
  try {
    return await work((done, total) => bar.update(done / total));
  } finally {
    if (!bar.complete) bar.update(1);
  }
}
