/** The price list has a price for one GPU, and irregular names. What each part number stands for is written down here. */

interface Part {
  gpu: string;
  /** The numbers of GPUs that its machines have. */
  sizes: number[];
}

export const GPU_PARTS = new Map<string, Part>([
  ['B112140', { gpu: 'GB300', sizes: [4] }],
  ['B110979', { gpu: 'GB200', sizes: [4] }],
  ['B112237', { gpu: 'B300', sizes: [8] }],
  ['B110978', { gpu: 'B200', sizes: [8] }],
  ['B110519', { gpu: 'H200 SXM', sizes: [8] }],
  ['B98415', { gpu: 'H100 80GB SXM', sizes: [8] }],
  ['B109480', { gpu: 'H100T', sizes: [8] }],
  ['B111758', { gpu: 'MI355X', sizes: [8] }],
  ['B109485', { gpu: 'MI300X', sizes: [8] }],
  ['B112613', { gpu: 'RTX PRO 6000', sizes: [8] }],
  ['B109479', { gpu: 'L40S', sizes: [4] }],
  ['B95909', { gpu: 'A10', sizes: [1, 2, 4] }],
  ['B95907', { gpu: 'A100 80GB SXM', sizes: [8] }],
  // The list names these after their generation of server: E4, E3, V2, and X7 on bare metal and as a virtual machine.
  ['B93544', { gpu: 'A100', sizes: [8] }],
  ['B92740', { gpu: 'A100 40GB SXM', sizes: [8] }],
  ['B89734', { gpu: 'V100 16GB SXM', sizes: [1, 2, 4, 8] }],
  ['B88517', { gpu: 'P100 16GB', sizes: [2] }],
  ['B88518', { gpu: 'P100 16GB', sizes: [1] }],
]);
