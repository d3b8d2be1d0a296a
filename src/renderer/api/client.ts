import type { ChangeTopic } from '../../shared/changes.ts';
import { TarmacError } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { syncVault } from '../vault/mirror.ts';
import { transport, useConnection } from './connection.ts';
import { refresh } from './queries.ts';

/** The copy of the vault goes first, since the lists are drawn from it. */
async function catchUp(topic?: ChangeTopic): Promise<void> {
  if (!topic || topic === 'vault') await syncVault();
  await refresh(topic);
}

/** Nothing that the page holds is true of another home. */
function startOver(): void {
  history.replaceState(null, '', links.today());
  location.reload();
}

export function connect(): void {
  transport.connect({
    onLive(about) {
      useConnection.setState({ state: 'live', about });
      void catchUp();
    },
    onDown: (state) => useConnection.setState({ state }),
    onChange: (topic) => (topic === 'home' ? startOver() : catchUp(topic)),
  });
  // A file watcher can drop an event. Coming back from the editor is when that would show.
  window.addEventListener('focus', () => void catchUp());
}

/** Calls an operation once, and throws its failure. For an answer that should stay up to date, see `useQuery`. */
export async function call<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  const outcome = await transport.call(name, input).catch(() => {
    throw new TarmacError('unavailable', 'Tarmac could not be reached. Once it is back, check whether this was done.');
  });
  if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message);
  return outcome.value as OutputOf<Name>;
}

/** Calls an operation that changes something. By the time it resolves or throws, the screen shows the result. */
export const change: typeof call = (name, input) => call(name, input).finally(catchUp);
