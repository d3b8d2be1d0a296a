import { links } from '../../shared/links.ts';
import { setAbout } from './about.ts';
import { manageUnusedQueries } from './query/unused-queries.ts';
import { OPERATION_KEY } from './query/use-operation.ts';
import { refreshAll } from './sync.ts';
import { transport, useConnection } from './transport/connection.ts';
import { observeMirror } from './vault/mirror.ts';

/** After a switch to or from the sample, everything in the page is out of date. */
function reloadAtToday(): void {
  history.replaceState(null, '', links.today());
  location.reload();
}

/** Connects to the core, and keeps the query cache in step with it for the life of the page. */
export function connect(): void {
  manageUnusedQueries(OPERATION_KEY);
  observeMirror();
  transport.connect({
    onLive(about) {
      setAbout(about);
      useConnection.setState({ state: 'live' });
      void refreshAll();
    },
    onDown: (state) => useConnection.setState({ state }),
    onChange: (topic) => (topic === 'home' ? reloadAtToday() : refreshAll(topic)),
  });
  // A file watcher can drop an event. Coming back from the editor is when that would show.
  window.addEventListener('focus', () => void refreshAll());
}
