import { atSecretAddress } from './secret-address.ts';

export const webhook = atSecretAddress({
  format: (message) => ({ headers: { 'idempotency-key': message.id }, body: message }),
});
