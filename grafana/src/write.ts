import { writeFileSync } from 'node:fs';
import { DASHBOARD_FILES } from './index.ts';

for (const [path, text] of Object.entries(DASHBOARD_FILES)) writeFileSync(path, text);
