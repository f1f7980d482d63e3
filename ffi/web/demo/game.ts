import { type Action, loadSettings, saveSettings } from 'footwork';
import { PointerLockControls } from 'footwork/three';
import { Box3, type Object3D, Raycaster, Timer, Vector2 } from 'three';

import { Course } from './course.js';
import { Hero } from './hero.js';
import { disposeModel, findStart, loadModel } from './model.js';
import { causeOf, element, showMenu, showMessage, showProgress } from './page.js';
import { Stage } from './stage.js';

const CENTRE = new Vector2();
/** A player who is this far below the level goes back to the start. */
const FALL = 20;

const canvas = element<HTMLCanvasElement>('canvas');
const stage = new Stage(canvas);
const course = new Course();
const controls = new PointerLockControls(stage.camera, canvas, {
  level: course,
  lockOnClick: true,
  character: { feet: course.start, mantleHeight: 1.5, climbSpeed: 2.5, swimSpeed: 3 },
  camera: {},
  facing: 'movement',
});
const { player, world } = controls;
const hero = new Hero(player, world);
const place = { level: course as Object3D, start: course.start, bottom: -FALL };
stage.scene.add(course, hero);
player.controls.bind('interact', [...player.controls.getKeys('interact'), 'MouseLeft']);
loadSettings(player);

function enter(level: Object3D): void {
  controls.setLevel(level);
  const bounds = new Box3().setFromObject(level);
  const start = level === course ? course.start : findStart(bounds, world, player.character);
  if (start === undefined) {
    controls.setLevel(place.level);
    throw new Error('it has no floor with room to stand');
  }
  if (place.level === course) course.removeFromParent();
  else disposeModel(place.level);
  Object.assign(place, { level, start, bottom: bounds.min.y - FALL });
  stage.scene.add(level);
  player.teleport(start);
  element('#back').hidden = level === course;
}

async function open(file: File | undefined): Promise<void> {
  if (file === undefined) return;
  controls.unlock();
  showMenu(true);
  showMessage('');
  showProgress(`Loading ${file.name}`);
  try {
    enter(await loadModel(file, (share) => showProgress(`Loading ${file.name}`, share)));
  } catch (error) {
    showMessage(`${file.name} cannot be walked: ${causeOf(error)}`);
  }
  showProgress(undefined);
}

function connectPage(): void {
  const [picker, sensitivity] = ['#file', '#sensitivity'].map(element<HTMLInputElement>);
  controls.addEventListener('lock', () => (showMenu(false), showMessage('')));
  controls.addEventListener('unlock', () => showMenu(true));
  controls.addEventListener('lockrefused', () => showMessage('The browser kept the pointer. Click again in a moment.'));
  element('#play').onclick = () => (matchMedia('(pointer: coarse)').matches ? showMenu(false) : controls.lock());
  element('#pause').onclick = () => showMenu(true);
  element('#back').onclick = () => enter(course);
  for (const button of document.querySelectorAll<HTMLElement>('[data-action]')) {
    button.onpointerdown = button.onpointerup = button.onpointercancel = (event) =>
      player.controls.action(button.dataset.action as Action, event.type === 'pointerdown');
  }
  sensitivity.valueAsNumber = player.controls.getConfig().mouseSensitivity;
  sensitivity.onchange = () => {
    player.controls.setConfig({ mouseSensitivity: sensitivity.valueAsNumber });
    saveSettings(player);
  };
  picker.onchange = () => void open(picker.files?.[0]).then(() => (picker.value = ''));
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  };
}

const raycaster = new Raycaster();

/** Lets the player use what the crosshair is on, and returns a hint for it. */
function useExhibits(dt: number): string {
  const { rope, tower } = course;
  const isPressed = player.controls.pressedThisFrame('interact');
  stage.camera.updateMatrixWorld();
  raycaster.setFromCamera(CENTRE, stage.camera);
  if (rope.isHeld || rope.isAimedAt(raycaster.ray)) {
    if (isPressed) rope.isHeld = !rope.isHeld;
    rope.update(raycaster.ray, dt);
    return rope.isHeld ? 'Aim to drag the rope. Use it again to let go' : 'Take the rope';
  }
  if (!tower.isAimedAt(raycaster)) return '';
  if (isPressed) tower.pick(raycaster);
  return tower.advice;
}

function say(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

const [status, hint] = ['#status', '#hint'].map(element);
const timer = new Timer();
timer.connect(document);
connectPage();
stage.renderer.setAnimationLoop(() => {
  const dt = timer.update().getDelta();
  course.update(dt);
  controls.update(dt);
  hero.update(controls.frame, dt);
  if (player.character.feet.y < place.bottom) player.teleport(place.start);
  say(hint, place.level === course ? useExhibits(dt) : '');
  say(status, `${player.camera.getModeName().replace('_', ' ')} · ${player.character.mode}`);
  stage.draw();
});

// For the console, and for the tests.
Object.assign(window, { demo: { controls, course } });
