import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './ui/index.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { listenForCommands } from './app/keyboard.ts';
import { connect } from './data/connect.ts';
import { applyPreferences } from './ui/state/preferences.ts';

connect();
applyPreferences();
listenForCommands();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
