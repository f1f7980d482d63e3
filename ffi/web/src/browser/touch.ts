import type { TouchPhase } from '../generated/values.js';
import type { Controls } from '../objects.js';

const CIRCLE = 'position:fixed;z-index:10;pointer-events:none;border-radius:50%;translate:-50% -50%;';

/** Fingers on the game's view, and the stick that is drawn under the left one. */
export class TouchInput {
  readonly #ring: HTMLElement;
  readonly #knob: HTMLElement;

  constructor(private readonly controls: Controls, private readonly element: HTMLElement, signal: AbortSignal) {
    const circle = (name: string, style: string): HTMLElement => {
      const circle = element.ownerDocument.createElement('div');
      circle.className = name;
      circle.style.cssText = CIRCLE + style;
      return circle;
    };
    this.#ring = circle('footwork-stick', 'border:2px solid #fff8;background:#0003');
    this.#knob = circle('footwork-stick-knob', 'width:48px;height:48px;background:#fffa');
    const listen = (type: 'touchstart' | 'touchmove' | 'touchend' | 'touchcancel', phase: TouchPhase): void =>
      element.addEventListener(type, (event) => this.#report(event, phase), { signal, passive: false });
    listen('touchstart', 'started');
    listen('touchmove', 'moved');
    listen('touchend', 'ended');
    listen('touchcancel', 'ended');
    signal.addEventListener('abort', () => this.hide(), { once: true });
  }

  hide(): void {
    this.#ring.remove();
    this.#knob.remove();
  }

  #report(event: TouchEvent, phase: TouchPhase): void {
    for (const touch of event.changedTouches) {
      // The element may be the whole page, whose other parts must still scroll.
      const view = touch.target instanceof HTMLCanvasElement ? touch.target : this.element;
      if (touch.target !== view || view === view.ownerDocument.body || this.controls.isSuspended()) continue;
      const box = view.getBoundingClientRect();
      this.controls.setViewport({ x: box.width, y: box.height });
      const finger = BigInt.asUintN(64, BigInt(touch.identifier));
      this.controls.touch(finger, phase, { x: touch.clientX - box.left, y: touch.clientY - box.top });
      // A tap must still become a click.
      if (phase === 'moved' && event.cancelable) event.preventDefault();
      this.#draw(box);
    }
  }

  #draw(box: DOMRect): void {
    const stick = this.controls.getTouchStick();
    if (stick === null) return this.hide();
    const radius = this.controls.getConfig().touchStickRadius;
    const place = (circle: HTMLElement, reach: number): void => {
      circle.style.left = `${box.left + stick.center.x + stick.travel.x * reach}px`;
      circle.style.top = `${box.top + stick.center.y - stick.travel.y * reach}px`;
    };
    this.#ring.style.width = this.#ring.style.height = `${2 * radius}px`;
    place(this.#ring, 0);
    place(this.#knob, radius);
    if (!this.#ring.isConnected) this.element.ownerDocument.body.append(this.#ring, this.#knob);
  }
}
