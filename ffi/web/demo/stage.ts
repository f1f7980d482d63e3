import {
  Color, DirectionalLight, Fog, HemisphereLight, NeutralToneMapping, PerspectiveCamera, Scene, Vector3, WebGLRenderer,
} from 'three';

const SKY = new Color(0xb9d6ea);
const TO_SUN = new Vector3(24, 30, 9);
/** Half the width of the square around the camera that has shadows. */
const SHADOW_REACH = 24;

/** The renderer, the sky and the lights. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(70, 1, 0.1, 500);
  readonly renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xfff1dc, 2.2);

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.scene.background = SKY;
    this.scene.fog = new Fog(SKY, 40, 200);
    this.scene.add(new HemisphereLight(0xdcecff, 0x8a8272, 1.5), this.#sun, this.#sun.target);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.normalBias = 0.04;
    Object.assign(this.#sun.shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH });
    new ResizeObserver(() => this.#fit(canvas)).observe(canvas);
  }

  draw(): void {
    // In large steps, or the shadows' edges would crawl.
    this.#sun.target.position.copy(this.camera.position).divideScalar(8).round().multiplyScalar(8);
    this.#sun.position.addVectors(this.#sun.target.position, TO_SUN);
    this.renderer.render(this.scene, this.camera);
  }

  #fit({ clientWidth, clientHeight }: HTMLCanvasElement): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    // An upright phone would see only a slit.
    this.camera.fov = this.camera.aspect < 1 ? 90 : 70;
    this.camera.updateProjectionMatrix();
  }
}
