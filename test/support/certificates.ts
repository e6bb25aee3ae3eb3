import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from '../../src/database/private/programs.ts';

/** Makes a self-signed certificate for localhost and its key, as NAME.crt and NAME.key in a folder. */
export async function makeCertificate(folder, name) {
  const certPath = join(folder, `${name}.crt`);
  const keyPath = join(folder, `${name}.key`);
  await execute('openssl', [
    ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'],
    ...['-keyout', keyPath, '-out', certPath, '-subj', `/CN=${name}`, '-addext', 'subjectAltName=DNS:localhost'],
  ]);
  return { certPath, keyPath, cert: readFileSync(certPath), key: readFileSync(keyPath) };
}
