import { contextBridge, ipcRenderer } from 'electron';
import { type Bridge, CHANNELS } from '../shared/contracts/page.ts';

// Electron puts the channel's name before the message, which a person has no use for.
const plainly = (error: Error) => Promise.reject(new Error(error.message.replace(/^Error invoking .*?: Error: /, '')));

// A large answer comes as the bytes of its JSON.
const unpacked = (answer: unknown) =>
  ArrayBuffer.isView(answer) ? JSON.parse(new TextDecoder().decode(answer as Uint8Array)) : answer;

// No listener gets the IPC event, which would hand the page `ipcRenderer` itself.
contextBridge.exposeInMainWorld('tarmac', {
  about: () => ipcRenderer.invoke(CHANNELS.about),
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input).then(unpacked),
  onChange: (listener) => void ipcRenderer.on(CHANNELS.change, (_event, topic) => listener(topic)),
  onNavigate: (listener) => void ipcRenderer.on(CHANNELS.navigate, (_event, link) => listener(link)),
  onCommand: (listener) => void ipcRenderer.on(CHANNELS.command, (_event, id) => listener(id)),
  openFile: (path) => ipcRenderer.invoke(CHANNELS.openFile, path).catch(plainly),
  pickFolder: (from) => ipcRenderer.invoke(CHANNELS.pickFolder, from),
  dismiss: () => ipcRenderer.invoke(CHANNELS.dismiss),
} satisfies Bridge);
