import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { createRoot } from 'react-dom/client';
import { connect } from './api/client.ts';
import { App } from './frame/App.tsx';
import { listenForKeys } from './frame/keys.ts';

connect();
listenForKeys();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
