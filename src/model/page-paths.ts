/** The paths of the pages. They have no slash in front, so that they can follow any prefix. */
import type { Labels } from './alert.ts';

export const ALERTS_PATH = 'alerts';

/** Chat services take some of the marks that `encodeURIComponent` leaves for markup, or for the end of a link. */
const encode = (part: string): string =>
  encodeURIComponent(part).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** `gpu` is a model or a label. */
export const gpuPath = (gpu: string): string => `gpus/${encode(gpu)}`;

export const clusterPath = ({ source, cluster_id }: { source: string; cluster_id: string }): string =>
  `clusters/${encode(source)}/${encode(cluster_id)}`;

/** `node` is the node's id, or its host name if it has no id. */
export const nodePath = (source: string, node: string): string => `nodes/${encode(source)}/${encode(node)}`;

export const claimPath = (contract: string, month: string): string => `claims/${encode(contract)}/${encode(month)}`;

/** Returns the page of an alert's subject. */
export function subjectPath({ source, cluster_id, node_id, node_hostname, gpu, market }: Labels): string {
  const node = node_id ?? node_hostname;
  if (source && node) return nodePath(source, node);
  if (source && cluster_id) return clusterPath({ source, cluster_id });
  if (source) return `sources?sources=${encode(source)}`;
  if (gpu) return market ? `${gpuPath(gpu)}?market=${encode(market)}` : gpuPath(gpu);
  return ALERTS_PATH;
}
