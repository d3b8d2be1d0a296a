import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { createRoot } from 'react-dom/client';
import { connect } from './api/client.ts';
import { listenForCommands } from './commands/keys.ts';
import { App } from './frame/App.tsx';
import { applyPreferences } from './ui/preferences.ts';

connect();
applyPreferences();
listenForCommands();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
