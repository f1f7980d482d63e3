// Between three.js's values and Footwork's plain ones.
import type { Matrix4, Quaternion } from 'three';

import type { Quat, Space, Vec3 } from '../index.js';

export function copyVec3(into: Vec3, from: Readonly<Vec3>): void {
  into.x = from.x;
  into.y = from.y;
  into.z = from.z;
}

export function copyQuat(into: Quat, from: Quaternion): void {
  into.x = from.x;
  into.y = from.y;
  into.z = from.z;
  into.w = from.w;
}

export function setQuaternion(into: Quaternion, from: Readonly<Quat>): Quaternion {
  return into.set(from.x, from.y, from.z, from.w);
}

function copyColumn(into: Vec3, elements: readonly number[], first: number): void {
  into.x = elements[first];
  into.y = elements[first + 1];
  into.z = elements[first + 2];
}

export function copySpace(into: Space, { elements }: Matrix4): void {
  copyColumn(into.xAxis, elements, 0);
  copyColumn(into.yAxis, elements, 4);
  copyColumn(into.zAxis, elements, 8);
  copyColumn(into.origin, elements, 12);
}
