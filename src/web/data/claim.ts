import type { Database } from '../../database/connect.ts';
import { claimOutages, claimRows } from '../../queries/claims.ts';
import { resolveWindow } from '../../queries/window.ts';
import type { Contract } from '../../settings/contracts.ts';

export async function loadClaim(db: Database, contract: Contract, month: string) {
  const window = await resolveWindow(db, { month, timeZone: contract.time_zone }, ['clusters']);
  const rows = await claimRows(db, contract, window);
  return { contract, window, rows, outages: await claimOutages(db, contract, window) };
}

export type Claim = Awaited<ReturnType<typeof loadClaim>>;
