/** Which node conditions are faults. Others are harmless when true, so no condition's meaning is ever guessed. */
import type { Condition, Node } from './node.ts';
import type { KubernetesSettings } from './settings.ts';

const BUILT_IN = {
  down_when_true: [
    // node-problem-detector
    'KernelDeadlock',
    'ReadonlyFilesystem',
    'XfsShutdown',
    'CperHardwareErrorFatal',
    'KubeletUnhealthy',
    'ContainerRuntimeUnhealthy',
    'Frequent*',
    // NVSentinel
    'Gpu*Watch',
    'SysLogsXIDError',
    'SysLogsSXIDError',
    'SysLogsGPUFallenOff',
    // GKE
    'XidCriticalError',
    // Nebius
    'NebiusGPUError',
    'NebiusBootDiskIOError',
    'NebiusContainerRuntimeError',
    'HardwareIssuesSuspected',
    // CoreWeave
    'GPUFallenOffBus',
    'GPUWantsReset',
    'NeedsTriage',
  ],
  // EKS's monitoring agent
  down_when_false: [
    'AcceleratedHardwareReady',
    'KernelReady',
    'NetworkingReady',
    'StorageReady',
    'ContainerRuntimeReady',
  ],
};

/** These reasons and error codes come with a bad condition on healthy nodes. */
const HARMLESS_CODES = [
  // EKS's agent says that its own monitor has failed, and nothing of the GPUs.
  'DCGMError',
  // No IMEX daemon runs until a job spans several nodes. NVSentinel gives DCGM's name for that, and EKS its number.
  'DCGM_FR_IMEX_UNHEALTHY',
  'DCGMHealthCode122',
];

type Test = (word: string) => boolean;

function matcher(words: string[] = []): Test {
  const patterns = words.map((word) => new RegExp(`^${word.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 'i'));
  return (word) => patterns.some((pattern) => pattern.test(word));
}

/** Returns the function that gives the status at which a type of condition is a fault. */
function badStatusIn(lists: KubernetesSettings['conditions']): (type: string) => string | undefined {
  const whenTrue = matcher(lists?.down_when_true);
  const whenFalse = matcher(lists?.down_when_false);
  return (type) => {
    if (whenTrue(type)) return 'True';
    return whenFalse(type) ? 'False' : undefined;
  };
}

/** NVSentinel writes `ErrorCode:NAME` before each error in a message. */
const codesIn = (message: string): string[] =>
  [...message.matchAll(/ErrorCode:([\w,-]+)/g)].flatMap(([, codes = '']) => codes.split(',').filter(Boolean));

const areAllHarmless = (codes: string[], isHarmless: Test) => codes.length > 0 && codes.every(isHarmless);

/** Returns null if the condition reports nothing else. A semicolon ends each error in its message. */
function withoutHarmless(condition: Condition, isHarmless: Test): Condition | null {
  const { reason, message } = condition;
  if ((reason && isHarmless(reason)) || areAllHarmless(codesIn(message), isHarmless)) return null;
  const errors = message.split(';').filter((error) => !areAllHarmless(codesIn(error), isHarmless));
  return { ...condition, message: errors.join(';') };
}

export interface FaultRules {
  /** Returns the conditions that are faults, in the order of their types. */
  faultsAmong(conditions: Condition[]): Condition[];
  /** Whether a node was quarantined for a fault, and not merely for a harmless code. */
  isQuarantinedForFault(node: Node): boolean;
}

export function faultRules(added: KubernetesSettings['conditions']): FaultRules {
  const ownBadStatus = badStatusIn(added);
  const builtInBadStatus = badStatusIn(BUILT_IN);
  const isIgnored = matcher(added?.ignore);
  const isHarmless = matcher([...HARMLESS_CODES, ...(added?.ignore ?? [])]);

  function asFault(condition: Condition): Condition | null {
    const { type, status } = condition;
    const own = ownBadStatus(type);
    if (isIgnored(type) || status !== (own ?? builtInBadStatus(type))) return null;
    // The settings win, so a type that they name has no built-in harmless codes.
    return withoutHarmless(condition, own ? isIgnored : isHarmless);
  }

  return {
    faultsAmong: (conditions) =>
      conditions.flatMap((condition) => asFault(condition) ?? []).sort((a, b) => (a.type < b.type ? -1 : 1)),
    isQuarantinedForFault: ({ isCordoned, quarantineCodes }) =>
      isCordoned && quarantineCodes !== null && !areAllHarmless(quarantineCodes, isHarmless),
  };
}
