import { expect, test } from 'vitest';
import { buildSettings } from '../../src/app/settings.ts';

function scopeWith(settings) {
  const file = { sources: { dcgm: { type: 'prometheus', base_url: 'http://127.0.0.1:9', ...settings } } };
  return buildSettings(file, 'settings.yaml', {}).sources[0].feeds[0].scope;
}

test.each([
  'cluster="train",job=~"dcgm.*"',
  ' { job =~ "dcgm.*", cluster = "train", } ',
  'cluster="train",\njob=~"dcgm.*"\n',
])('the selector %j is the same one, and so retires no feed', (selector) => {
  expect(scopeWith({ selector }).selector).toEqual(['cluster="train"', 'job=~"dcgm.*"']);
});

test("a selector's values may hold anything within their quotes", () => {
  const matchers = ['a="x,y}\\""', "b!='z'", 'c!~`\\d+`'];
  expect(scopeWith({ selector: matchers.join() }).selector).toEqual(matchers);
});

test.each([
  [{ selector: 'cluster=train' }, 'values in quotes'],
  [{ selector: 'up{cluster="train"}' }, 'must be label matchers'],
  [{ selector: 'a="b"} or {c="d"' }, 'must be label matchers'],
  [{ selector: '' }, 'must be label matchers'],
  [{ selector: { 'cluster="train"': null } }, 'put it in single quotes'],
  [{ host_label: 'node) (up' }, 'must be the name of a label'],
  [{ headers: { Authorization: 'Bearer x' } }, 'would put a key in the settings'],
  [{ auth_user: 'me:password' }, 'must have no colon'],
  [{ auth_user: 'me', auth_scheme: 'Basic' }, 'remove auth_scheme'],
  [{ auth_user: 'me' }, 'Put it in PROMETHEUS_API_KEY'],
  [{ delay: '10m' }, 'must be 5m or less'],
])('%j is refused', (settings, message) => {
  expect(() => scopeWith(settings)).toThrow(message);
});
