import path from 'node:path';

/** The environment in which `tarmac` is killed, or finds the disk full, at its Nth change to the disk. */
export const faultAt = (position: number, fault: 'kill' | 'full' = 'kill') => ({
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, 'fault.cjs'))}`,
  FAULT: `${fault}:${position}`,
});

export const wasInjected = ({ stderr }: { stderr: string }) => stderr.includes('fault injected');
