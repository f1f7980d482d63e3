import { causeOf, showMessage, showProgress } from './page.js';

// The game is imported later, so that the page shows while it and the WebAssembly load.
import('./game.js').then(
  () => showProgress(undefined),
  (error: unknown) => {
    showProgress('Stopped', 0);
    showMessage(`The demo could not start: ${causeOf(error)}`);
  },
);
