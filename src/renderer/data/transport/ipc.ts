import type { DesktopBridge } from '../../../shared/contracts/page.ts';
import type { Transport } from './transport.ts';

export const createIpcTransport = (bridge: DesktopBridge): Transport => ({
  call: bridge.call,
  connect({ onLive, onChange }) {
    bridge.onChange(onChange);
    bridge.onNavigate((link) => location.assign(link));
    void bridge.about().then(onLive);
  },
});
