// Loaded before a program, to print as it ends the longest time in milliseconds that its main thread was blocked.
import { isMainThread } from 'node:worker_threads';

let [last, longest] = [undefined, 0];
if (isMainThread) {
  setInterval(() => {
    if (last !== undefined) longest = Math.max(longest, performance.now() - last);
    // A command listens for this once its code is loaded, and before it reads anything.
    if (process.listenerCount('SIGTERM') > 0) last = performance.now();
  }, 1).unref();
  process.on('exit', () => console.error(longest));
}
