import * as codec from '../generated/codecs.js';
import type { Key } from '../generated/values.js';
import type { Controls } from '../objects.js';
import { GamepadInput } from './gamepad.js';
import { TouchInput } from './touch.js';

const MOUSE_BUTTONS: readonly Key[] = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'];

/** A notch of the wheel in pixels, lines and pages: the three values of `deltaMode`. */
const NOTCH = [100, 3, 1];

/** Inputs that take no typing, so that a click on one does not stop the game's keys. */
const BUTTON_TYPES = new Set(['button', 'checkbox', 'color', 'file', 'image', 'radio', 'range', 'reset', 'submit']);

export interface BrowserInputOptions {
  /** Whether a click on the element asks for the lock. Default true. */
  lockOnClick?: boolean;
  /** Called when the browser has granted or ended the lock. */
  onLockChange?: (isLocked: boolean) => void;
  /** Called when it refuses, as it does for a moment after Escape. The next click asks again. */
  onLockRefused?: () => void;
  /** Called after each motion of the locked mouse. */
  onMotion?: () => void;
}

/** Feeds `controls` from a page: the pointer lock, keys, the mouse, touch and a gamepad. */
export class BrowserInput {
  /** While false, every device is ignored. */
  enabled = true;
  /** Multiplies the mouse's motion, on top of the player's own sensitivity. */
  pointerSpeed = 1;

  readonly #listening = new AbortController();
  readonly #gamepad: GamepadInput;
  readonly #touch: TouchInput;
  readonly #counts = { x: 0, y: 0 };
  /** The keys that are down, since a page is not told of those that come up in another window. */
  readonly #down = new Set<Key>();
  #isLocked = false;
  #isTyping = false;
  #isSuspended = false;
  #wasHidden = false;
  #lastTime = NaN;

  constructor(readonly controls: Controls, readonly element: HTMLElement, private readonly options: BrowserInputOptions = {}) {
    const page = element.ownerDocument;
    const view = page.defaultView ?? window;
    const { signal } = this.#listening;
    this.#gamepad = new GamepadInput(controls, view, signal);
    this.#touch = new TouchInput(controls, element, signal);
    const on = <Type extends keyof DocumentEventMap>(type: Type, listener: (event: DocumentEventMap[Type]) => void): void =>
      page.addEventListener(type, listener, { signal });

    on('pointerlockchange', () => this.#noteLock());
    on('pointerlockerror', () => this.#noteRefusal());
    on('keydown', (event) => this.#keyEvent(event, true));
    on('keyup', (event) => this.#keyEvent(event, false));
    on('mousemove', (event) => this.#motion(event));
    on('mousedown', (event) => this.#isOwn(event) && this.#key(MOUSE_BUTTONS[event.button], true));
    on('mouseup', (event) => this.#key(MOUSE_BUTTONS[event.button], false));
    on('focusin', (event) => this.#noteTyping(event.composedPath()[0]));
    on('focusout', () => this.#noteTyping(null));
    on('visibilitychange', () => {
      this.#wasHidden = true;
      this.#noteFocus(!page.hidden);
    });
    view.addEventListener('blur', () => this.#noteFocus(false), { signal });
    view.addEventListener('focus', () => this.#noteFocus(true), { signal });
    element.addEventListener('wheel', (event) => this.#wheel(event), { signal, passive: false });
    element.addEventListener('click', (event) => this.#click(event), { signal });
    this.#noteTyping(page.activeElement);
  }

  get isLocked(): boolean {
    return this.#isLocked;
  }

  /** Asks for the lock, which a browser grants only from a click or a key. */
  lock(unadjustedMovement = false): void {
    if (this.controls.requestLock()) void this.#requestLock(unadjustedMovement);
  }

  unlock(): void {
    this.controls.unlock();
    if (this.#hasPointer()) this.element.ownerDocument.exitPointerLock();
  }

  /**
   * Call it before each frame. It reads the gamepad, and returns the seconds to play: `dt`, or else
   * those since the last call. If the page has been hidden in that time, there are none.
   */
  update(dt?: number): number {
    this.#suspend();
    this.#gamepad.poll();
    // The player may have bound another key than Escape, or the game may have let go.
    if (this.#isLocked && this.controls.getLockState() === 'free') this.unlock();
    const seconds = dt ?? this.#measure();
    const wasHidden = this.#wasHidden;
    this.#wasHidden = this.element.ownerDocument.hidden;
    return wasHidden ? 0 : seconds;
  }

  /** Removes every listener and the on-screen stick, and frees the pointer. */
  dispose(): void {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    if (this.#hasPointer()) this.element.ownerDocument.exitPointerLock();
    this.#isLocked = false;
    if (this.controls.isDisposed) return;
    this.#noteFocus(false);
    this.controls.setFocused(true);
    if (this.#isSuspended) this.controls.setSuspended(false);
  }

  #measure(): number {
    const now = performance.now();
    const seconds = (now - this.#lastTime) / 1000;
    this.#lastTime = now;
    return seconds > 0 ? seconds : 0;
  }

  async #requestLock(unadjustedMovement: boolean): Promise<void> {
    try {
      await this.element.requestPointerLock(unadjustedMovement ? { unadjustedMovement } : undefined);
    } catch (error) {
      if (this.#listening.signal.aborted) return;
      // Many systems have no raw motion.
      if (unadjustedMovement && (error as Error).name === 'NotSupportedError') return this.#lockAgain();
      this.#noteRefusal();
    }
  }

  #lockAgain(): Promise<void> {
    this.controls.requestLock();
    return this.#requestLock(false);
  }

  #hasPointer(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).pointerLockElement === this.element;
  }

  #noteLock(): void {
    const isLocked = this.#hasPointer();
    if (isLocked) {
      // The page may have asked for it directly.
      this.controls.requestLock();
      this.controls.lockGranted();
      // A button that has kept the focus would be pressed by Space, and a field would take the keys.
      const focused = this.element.ownerDocument.activeElement;
      if (focused instanceof HTMLElement && focused !== this.element) focused.blur();
    } else {
      this.controls.unlock();
    }
    if (isLocked === this.#isLocked) return;
    this.#isLocked = isLocked;
    this.options.onLockChange?.(isLocked);
  }

  /** A browser may report one refusal both ways. */
  #noteRefusal(): void {
    if (this.controls.getLockState() !== 'requested') return;
    this.controls.unlock();
    this.options.onLockRefused?.();
  }

  #noteFocus(isFocused: boolean): void {
    this.controls.setFocused(isFocused);
    if (isFocused) return;
    this.#touch.hide();
    for (const key of this.#down) this.#key(key, false);
  }

  #noteTyping(focused: EventTarget | null): void {
    const isField = focused instanceof HTMLInputElement
      ? !BUTTON_TYPES.has(focused.type)
      : focused instanceof HTMLTextAreaElement || focused instanceof HTMLSelectElement;
    this.#isTyping = isField || (focused instanceof HTMLElement && focused.isContentEditable);
    this.#suspend();
  }

  /** Only a change is passed on, so that the game can suspend the controls too. */
  #suspend(): void {
    const isSuspended = this.#isTyping || !this.enabled;
    if (isSuspended !== this.#isSuspended) this.controls.setSuspended(isSuspended);
    this.#isSuspended = isSuspended;
  }

  #key(key: Key | undefined, down: boolean): void {
    if (key === undefined) return;
    this.#suspend();
    this.controls.key(key, down);
    if (down) this.#down.add(key);
    else this.#down.delete(key);
  }

  #keyEvent(event: KeyboardEvent, down: boolean): void {
    if (!codec.Key.has(event.code)) return;
    const isAnswer = this.controls.isRebinding();
    this.#key(event.code, down);
    const isGames = this.#isLocked && !this.#isSuspended && this.controls.getKeyActions(event.code).length > 0;
    if (isAnswer || isGames) event.preventDefault();
  }

  #isOwn(event: MouseEvent): boolean {
    return this.#isLocked || this.controls.isRebinding() || event.composedPath().includes(this.element);
  }

  #motion(event: MouseEvent): void {
    this.#suspend();
    this.#counts.x = event.movementX * this.pointerSpeed;
    this.#counts.y = event.movementY * this.pointerSpeed;
    this.controls.mouseMotion(this.#counts);
    if (this.#isLocked && this.enabled) this.options.onMotion?.();
  }

  #wheel(event: WheelEvent): void {
    this.controls.scroll(-event.deltaY / NOTCH[event.deltaMode]);
    if (this.#isLocked) event.preventDefault();
  }

  #click(event: MouseEvent): void {
    const isTap = (event as PointerEvent).pointerType === 'touch';
    if (this.enabled && !isTap && (this.options.lockOnClick ?? true)) this.lock();
  }
}
