// A worker under measurement loads this. At SIGUSR2 it collects its garbage, and prints the megabytes that it retains.
import { Session } from 'node:inspector';

process.on('SIGUSR2', () => {
  const session = new Session();
  session.connect();
  session.post('HeapProfiler.collectGarbage', () => {
    const { heapUsed, external } = process.memoryUsage();
    console.log((heapUsed + external) / 1e6);
    setImmediate(() => session.disconnect());
  });
});
