/** With DRA, a pod names a ResourceClaim, and only that says which devices the pod was given. */
import type { Http } from '../../http/http.ts';
import { PollError } from '../../model/errors.ts';
import { fields, identifier, listOfFields } from '../../model/values.ts';
import { listPages } from './pages.ts';
import { API_VERSIONS, deviceId } from './resource-slices.ts';

function devicesOf(claim: unknown): string[] {
  const { allocation } = fields(fields(claim).status);
  const results = listOfFields(fields(fields(allocation).devices).results);
  // A monitor is given a device for administration, which keeps it from no job.
  return results
    .filter(({ adminAccess }) => adminAccess !== true)
    .map(({ driver, pool, device }) => deviceId(`${identifier(driver)}/${identifier(pool)}`, identifier(device)));
}

/** Returns the id of each device that a claim holds. It throws unless it has seen every claim. */
export async function listClaimedDevices(http: Http, versions = API_VERSIONS): Promise<Set<string>> {
  const [version, ...olderVersions] = versions;
  const path = `/apis/resource.k8s.io/${version}/resourceclaims`;
  const claimed = new Set<string>();
  try {
    for await (const items of listPages(http, { path, kind: 'ResourceClaimList', isExtra: true })) {
      for (const id of items.flatMap(devicesOf)) claimed.add(id);
    }
  } catch (error) {
    const isNotServed = error instanceof PollError && error.kind === 'not_found';
    if (isNotServed && olderVersions.length > 0) return listClaimedDevices(http, olderVersions);
    throw error;
  }
  return claimed;
}
