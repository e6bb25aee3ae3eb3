/** Every test case is served, saved as a user would save it, and then run as the case that it has become. */
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as COLLECTORS from '../../../src/collectors/registry.ts';
import { save } from '../../support/saving.ts';
import { expectCaseToHold, readCase, serveCase, setClock } from '../../support/testcases.ts';

const withoutAddresses = (rows) => JSON.stringify(rows).replace(/\b\d{1,3}(\.\d{1,3}){3}\b/g, 'an address');

describe.each(Object.keys(COLLECTORS))('%s', (type) => {
  test.each(readdirSync(`src/collectors/${type}/testcases`))('%s is saved whole, and with no secret', async (name) => {
    const original = readCase(type, name);
    setClock(original.expected.now ?? new Date());
    const { source } = await serveCase(original);
    const { rows, error, said, text, saved } = await save(source);

    expect(said).not.toContain('changes the result');
    expect(text).not.toMatch(/test-api-key|test-client|test-secret|test-access|127\.0\.0\.1/);
    expect(saved.expected.error).toBe(error?.kind);
    expect(withoutAddresses(await expectCaseToHold(saved))).toBe(withoutAddresses(rows));
  });
});
