/** Which node conditions are faults. Others are harmless when true, so no condition's meaning is ever guessed. */
import type { Condition } from './node.ts';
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

/** With this reason, EKS's agent says that its own monitor has failed, and nothing of the GPUs. */
const MONITOR_FAILED = 'DCGMError';

function matcher(types: string[] = []): (type: string) => boolean {
  const patterns = types.map((type) => new RegExp(`^${type.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 'i'));
  return (type) => patterns.some((pattern) => pattern.test(type));
}

/** Returns the function that gives the status at which a type of condition is a fault. */
function badStatusIn(lists: KubernetesSettings['conditions']): (type: string) => string | undefined {
  const [whenTrue, whenFalse] = [matcher(lists?.down_when_true), matcher(lists?.down_when_false)];
  return (type) => (whenTrue(type) ? 'True' : whenFalse(type) ? 'False' : undefined);
}

export function faultTest(added: KubernetesSettings['conditions']): (condition: Condition) => boolean {
  const [own, builtIn, isIgnored] = [badStatusIn(added), badStatusIn(BUILT_IN), matcher(added?.ignore)];
  return ({ type, status, reason }) =>
    !isIgnored(type) && status === (own(type) ?? (reason === MONITOR_FAILED ? undefined : builtIn(type)));
}
