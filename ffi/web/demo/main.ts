import { causeOf, showMessage, showProgress } from './page.js';

// The game is imported later, so that the page shows while it and the WebAssembly load.
try {
  await import('./game.js');
  showProgress(undefined);
} catch (error) {
  showProgress('');
  showMessage(`The demo could not start: ${causeOf(error)}`);
}
