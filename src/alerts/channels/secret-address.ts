import { unescape as unescapeUrl } from 'node:querystring';
import { variableName } from '../../settings/fields.ts';
import { type ChannelType, channelSettings, defineChannel, type Service } from './channel.ts';

const settings = channelSettings({
  url_env: variableName.describe(
    'The variable that holds the address, which is a secret. A login in it is sent as basic authentication.',
  ),
  token_env: variableName.optional().describe('A variable that holds a Bearer token.'),
});

/** Makes a kind of channel that posts to an address of the user's own. `adjust` returns the one to use instead. */
export const atSecretAddress = (service: Service, adjust = (url: URL) => url): ChannelType =>
  defineChannel(settings, ({ url_env, token_env }, read) => {
    const url = adjust(read.address(url_env, 'url_env'));
    const token = token_env && read.token(token_env, 'token_env');
    // fetch refuses an address with a password in it, and quotes the address in doing so.
    const login = url.username ? [url.username, url.password].map((part) => unescapeUrl(part)) : [];
    Object.assign(url, { username: '', password: '' });
    const basic = Buffer.from(login.join(':')).toString('base64');

    // Any part of the address may be the secret, and an answer may repeat it alone.
    const parts = [url.host, ...url.pathname.split('/'), ...url.searchParams.values(), token ?? '', basic, ...login];
    return {
      ...service,
      url: url.href,
      authorization: token ? `Bearer ${token}` : basic && `Basic ${basic}`,
      secrets: parts.filter((part) => /^[!-~]{4,}$/.test(part)).sort((a, b) => b.length - a.length),
    };
  });
