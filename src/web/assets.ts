/** The script and the styles, as the build has bundled them. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../settings/release.ts';

export const ASSET_TYPES = { 'app.js': 'text/javascript', 'style.css': 'text/css', 'claim.css': 'text/css' };
export type AssetName = keyof typeof ASSET_TYPES;

const read = new Map<AssetName, { text: string; digest: string }>();

export function asset(name: AssetName) {
  const known = read.get(name);
  if (known) return known;
  const text = readFileSync(packagePath(`dist/web/assets/${name}`), 'utf8');
  const found = { text, digest: hash('sha256', text, 'base64') };
  read.set(name, found);
  return found;
}
