// The page around the canvas. Everything is written as text, since a file's name can be anything.

export function element<Kind extends HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

/** Shows what is loading, and the `share` of it that is done if that is known. */
export function showProgress(what: string | undefined, share?: number): void {
  const bar = element<HTMLProgressElement>('#loading progress');
  element('#loading').hidden = what === undefined;
  element('#loading span').textContent = what ?? '';
  element<HTMLFieldSetElement>('fieldset').disabled = what !== undefined;
  if (share === undefined) bar.removeAttribute('value');
  else bar.value = share;
}

export function showMessage(text: string): void {
  element('#message').textContent = text;
}

export function showMenu(isShown: boolean): void {
  document.body.dataset.state = isShown ? 'menu' : 'playing';
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
