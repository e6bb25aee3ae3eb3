import { recipientOf } from '../../alerts/channels/channel.ts';
import { closingOf } from '../../alerts/incidents.ts';
import { testMessage } from '../../alerts/message.ts';
import { send } from '../../alerts/send.ts';
import { loadSettings } from '../../app/settings.ts';
import { UsageError, UserError } from '../../model/errors.ts';
import { suggestion } from '../../model/spelling.ts';
import { alertHistory } from '../../questions/declared/alert-history.ts';
import { alerts as question } from '../../questions/declared/alerts.ts';
import { channels } from '../../questions/declared/channels.ts';
import { firingAlerts } from '../../questions/declared/firing-alerts.ts';
import { undeliveredMessages } from '../../questions/declared/undelivered-messages.ts';
import { readVariables } from '../../settings/environment.ts';
import { print } from '../output/terminal.ts';
import { addSubcommands, questionCommand } from '../questions.ts';

export const alerts = questionCommand(question);

addSubcommands(alerts, [firingAlerts, alertHistory, channels, undeliveredMessages]);

alerts
  .command('test')
  .description('send a sample message to a channel')
  .argument('<channel>', 'its name in the settings')
  .action(async (name) => {
    const settings = loadSettings(alerts.opts().config, readVariables());
    const channel = settings.channels.find((each) => each.name === name);
    if (!channel) {
      const known = settings.channels.map((each) => each.name);
      const advice = suggestion(name, known, 'Add it under "channels".');
      throw new UsageError(`There is no channel "${name}". ${advice}`);
    }
    const { hasIncidents } = recipientOf(channel);
    const sample = { ...testMessage(), ...(hasIncidents && { incident: `gpuledger/test/${Date.now()}` }) };
    for (const message of hasIncidents ? [sample, closingOf(sample)] : [sample]) {
      const refusal = await send(channel, message);
      if (refusal) throw new UserError(`The channel ${name} did not take the message. ${refusal.reason}`);
    }
    print(`The channel ${name} took the message${hasIncidents ? ', and another that resolves it' : ''}.`);
  });
