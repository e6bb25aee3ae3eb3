// `npm run dev` starts this again at each change to src/. It builds, and runs the given command or else the demo.
if (process.argv.length === 2) process.argv.push('demo');
await import('./build.js');
await import('../dist/cli/main.js');
