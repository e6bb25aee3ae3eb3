import { join } from 'node:path';
import { readArchive } from '../../src/import/archive.ts';
import { offerLayout } from '../../src/import/offers.ts';
import { replicaLayout } from '../../src/import/replicas.ts';
import { storeArchive } from '../../src/import/store.ts';
import { shell } from './cli.ts';

/** Imports a file in this process, which is much quicker than running the command. */
export async function importText({ db }, kind, content, { source = 'archive', feed, replace, ...options } = {}) {
  const { cwd, write } = shell();
  const layout = kind === 'offers' ? offerLayout : replicaLayout;
  const path = join(cwd, write('file.csv', content));
  const archive = await readArchive([path], layout, options, () => {});
  return {
    ...(await storeArchive(db, archive, layout, { source, feed, replace }, () => {})),
    remarks: archive.remarks,
  };
}
