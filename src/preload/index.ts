import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS, type DesktopBridge } from '../shared/contracts/page.ts';

// Electron prefixes the message with the channel's name, which means nothing to the user.
const rejectWithoutPrefix = (error: Error) =>
  Promise.reject(new Error(error.message.replace(/^Error invoking .*?: Error: /, '')));

// A large answer comes as the bytes of its JSON.
const decodeResult = (result: unknown) =>
  ArrayBuffer.isView(result) ? JSON.parse(new TextDecoder().decode(result as Uint8Array)) : result;

// No listener gets the IPC event, which would hand the page `ipcRenderer` itself.
contextBridge.exposeInMainWorld('tarmac', {
  about: () => ipcRenderer.invoke(CHANNELS.about),
  call: (name, input) => ipcRenderer.invoke(CHANNELS.call, name, input).then(decodeResult),
  onChange: (listener) => void ipcRenderer.on(CHANNELS.change, (_event, topic) => listener(topic)),
  onNavigate: (listener) => void ipcRenderer.on(CHANNELS.navigate, (_event, link) => listener(link)),
  onCommand: (listener) => void ipcRenderer.on(CHANNELS.command, (_event, id) => listener(id)),
  openFile: (path) => ipcRenderer.invoke(CHANNELS.openFile, path).catch(rejectWithoutPrefix),
  pickFolder: (from) => ipcRenderer.invoke(CHANNELS.pickFolder, from),
  dismiss: () => ipcRenderer.invoke(CHANNELS.dismiss),
} satisfies DesktopBridge);
