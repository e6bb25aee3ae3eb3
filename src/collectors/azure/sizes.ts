/** The price list says nothing of a size's hardware, so it is written down here. To record another size, add a line. */

interface Size {
  gpu: string;
  gpus: number;
  vcpus: number;
  /** The sizes with an `r` in their name are joined by InfiniBand. */
  hasInfiniBand?: boolean;
}

export const GPU_SIZES = new Map<string, Size>([
  ['Standard_ND128isr_GB300_v6', { gpu: 'GB300', gpus: 4, vcpus: 128, hasInfiniBand: true }],
  ['Standard_ND128isr_NDR_GB200_v6', { gpu: 'GB200', gpus: 4, vcpus: 128, hasInfiniBand: true }],
  ['Standard_ND96isr_H200_v5', { gpu: 'H200 141GB SXM', gpus: 8, vcpus: 96, hasInfiniBand: true }],
  ['Standard_ND96isr_H100_v5', { gpu: 'H100 80GB SXM', gpus: 8, vcpus: 96, hasInfiniBand: true }],
  ['Standard_NC40ads_H100_v5', { gpu: 'H100 94GB NVL', gpus: 1, vcpus: 40 }],
  ['Standard_NC80adis_H100_v5', { gpu: 'H100 94GB NVL', gpus: 2, vcpus: 80 }],
  ['Standard_ND96isr_MI300X_v5', { gpu: 'MI300X 192GB', gpus: 8, vcpus: 96, hasInfiniBand: true }],
  ['Standard_ND96amsr_A100_v4', { gpu: 'A100 80GB SXM', gpus: 8, vcpus: 96, hasInfiniBand: true }],
  ['Standard_ND96asr_v4', { gpu: 'A100 40GB SXM', gpus: 8, vcpus: 96, hasInfiniBand: true }],
  ['Standard_NC24ads_A100_v4', { gpu: 'A100 80GB PCIe', gpus: 1, vcpus: 24 }],
  ['Standard_NC48ads_A100_v4', { gpu: 'A100 80GB PCIe', gpus: 2, vcpus: 48 }],
  ['Standard_NC96ads_A100_v4', { gpu: 'A100 80GB PCIe', gpus: 4, vcpus: 96 }],
  ['Standard_ND40rs_v2', { gpu: 'V100 32GB SXM', gpus: 8, vcpus: 40, hasInfiniBand: true }],
]);
