import type { ChangeTopic } from '../../../shared/changes.ts';
import type { Outcome } from '../../../shared/contracts/contract.ts';
import type { About } from '../../../shared/contracts/page.ts';

/** `refused` means that the app is there but does not take this page's token. */
export type ConnectionState = 'connecting' | 'live' | 'lost' | 'refused';

export interface TransportEvents {
  /** At the start and after each break. Changes may have been missed until then. */
  onLive(about: About): void;
  onDown(state: 'lost' | 'refused'): void;
  onChange(topic: ChangeTopic): void;
}

export interface Transport {
  /** Rejects only when the app could not be reached. */
  call(name: string, input: unknown): Promise<Outcome>;
  connect(events: TransportEvents): void;
}
