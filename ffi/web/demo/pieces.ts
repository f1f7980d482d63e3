// What the course is built from.
import type { ColliderMarks } from 'footwork/three';
import {
  BoxGeometry, CanvasTexture, type ColorRepresentation, Mesh, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace, Sprite,
  SpriteMaterial,
} from 'three';

export type Triple = [number, number, number];

function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  draw(canvas.getContext('2d') as CanvasRenderingContext2D);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 });
}

const tiles = paint(128, 128, (pen) => {
  pen.fillStyle = '#d4d4d4';
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = '#fff';
  pen.fillRect(1, 1, 126, 126);
});
tiles.wrapS = tiles.wrapT = RepeatWrapping;

/** A box between two corners, with a line at each metre. `marks` say what it is to a character. */
export function block(low: Triple, high: Triple, color: ColorRepresentation, marks?: ColliderMarks | false): Mesh<BoxGeometry, MeshStandardMaterial> {
  const geometry = new BoxGeometry(...high.map((it, axis) => it - low[axis]));
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, map: tiles, roughness: 0.9 }));
  mesh.position.fromArray(high.map((it, axis) => (it + low[axis]) / 2));
  const { position, normal, uv } = geometry.attributes;
  for (let at = 0; at < uv.count; at++) {
    const [x, y, z] = [0, 1, 2].map((axis) => position.getComponent(at, axis) + mesh.position.getComponent(axis));
    uv.setXY(at, normal.getX(at) === 0 ? x : z, normal.getY(at) === 0 ? y : z);
  }
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.userData.footwork = marks;
  return mesh;
}

export function sign(title: string, advice: string, place: Triple): Sprite {
  const map = paint(512, 160, (pen) => {
    pen.fillStyle = '#14202cd9';
    pen.roundRect(0, 0, 512, 160, 28);
    pen.fill();
    Object.assign(pen, { textAlign: 'center', fillStyle: '#fff', font: 'bold 60px system-ui, sans-serif' });
    pen.fillText(title, 256, 72, 480);
    Object.assign(pen, { fillStyle: '#ffc79e', font: '36px system-ui, sans-serif' });
    pen.fillText(advice, 256, 128, 480);
  });
  const sprite = new Sprite(new SpriteMaterial({ map }));
  sprite.position.fromArray(place);
  sprite.scale.set(2.6, 0.81, 1);
  return sprite;
}
