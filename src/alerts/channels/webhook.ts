import type { ChannelType } from './channel.ts';

export const webhook: ChannelType = {
  format: (message) => ({ headers: { 'idempotency-key': message.id }, body: message }),
};
