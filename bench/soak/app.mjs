// `tarmac serve`, started again whenever it has died, and called as its page would.
import readline from 'node:readline';
import { diceFor } from './dice.mjs';

/** Resolves to `{ ok, text, value }`, or to nothing if the app died first. */
async function post(link, name, input) {
  const request = {
    method: 'POST',
    headers: { authorization: `Bearer ${link.searchParams.get('token')}` },
    body: JSON.stringify(input),
  };
  const outcome = await fetch(new URL(`/api/call/${name}`, link), request)
    .then((response) => response.json())
    .catch(() => undefined);
  return outcome && { ...outcome, text: outcome.error?.message ?? '' };
}

/** Once `calm` aborts, the app is started one last time and never killed. */
export async function keepAppUp(soak, calm, over) {
  const dice = diceFor(soak.seed, 'app');
  do {
    const isMortal = !calm.aborted;
    const { child, ended } = soak.processes.start('app', ['serve', '--port', '0'], { isMortal });
    const [end, stop] = [isMortal ? calm : over, () => child.kill(isMortal ? 'SIGKILL' : 'SIGTERM')];
    end.addEventListener('abort', stop);
    readline.createInterface(child.stdout).on('line', (line) => {
      const [url] = line.match(/http:\S+/) ?? [];
      if (!url) return;
      soak.app = { pid: child.pid, call: (name, input = {}) => post(new URL(url), name, input) };
      if (!isMortal) soak.processes.steady.set('app', child);
    });
    await ended;
    soak.app = undefined;
    end.removeEventListener('abort', stop);
    // Meanwhile the clients and commands work alone.
  } while (await dice.pause(0, 3000, over));
}
