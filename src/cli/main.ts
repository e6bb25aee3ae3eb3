#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';

// On a large machine V8 lets both its generations fill with garbage, which doubles a worker's memory. This must come
// before the imports, as loading them is enough to grow the young one.
if (process.argv[2] === 'run') setFlagsFromString('--heap-growing-percent=30 --semi-space-growth-factor=1');

await import('./program.ts');
