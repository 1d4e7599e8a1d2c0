// The viewer's camera and light, worked out here without the core, so that tests can say what a pixel should be.

const LENS = 0.3;

export const add = (a, b) => a.map((part, axis) => part + b[axis]);
export const scale = (vector, factor) => vector.map((part) => part * factor);
export const multiply = (a, b) => a.map((part, axis) => part * b[axis]);
export const subtract = (a, b) => add(a, scale(b, -1));
export const mix = (from, to, share) => add(scale(from, 1 - share), scale(to, share));
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (vector) => scale(vector, 1 / Math.hypot(...vector));
export const grey = (level) => [level, level, level];
export const saturate = (colour) => colour.map((level) => Math.max(0, Math.min(1, level)));

/** A camera that looks at the origin, from farther than the distance at which the mesh just fits. */
export function cameraOf({ yaw, pitch, distance }) {
  const right = [Math.cos(yaw), 0, Math.sin(yaw)];
  const up = [-Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), Math.cos(yaw) * Math.sin(pitch)];
  const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  const towardLight = add(back, add(scale(up, 0.55), scale(right, 0.1)));
  return { right, up, back, eye: scale(back, distance), light: scale(towardLight, 4 * distance) };
}

/** The direction from the eye through the middle of a pixel. */
export function rayThrough({ right, up, back }, { width, height }, x, y) {
  const perPixel = (2 * LENS) / Math.min(width, height);
  const across = scale(right, (x + 0.5 - width / 2) * perPixel);
  const upward = scale(up, (height / 2 - y - 0.5) * perPixel);
  return unit(subtract(add(across, upward), back));
}

/** Where a ray meets the front of a square of side 2, whose middle lies `depth` along its normal. */
export function hitSquare(eye, ray, { normal, right, up, depth }) {
  if (dot(ray, normal) >= 0) return undefined;
  const point = add(eye, scale(ray, (depth - dot(eye, normal)) / dot(ray, normal)));
  const u = (dot(point, right) + 1) / 2;
  const v = (dot(point, up) + 1) / 2;
  const isWellInside = Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) < 0.47;
  return isWellInside ? { point, normal, u, v } : undefined;
}

/** Where a ray meets the unit sphere, away from its outline. */
export function hitSphere(eye, ray) {
  const nearest = subtract(eye, scale(ray, dot(eye, ray)));
  if (Math.hypot(...nearest) > 0.9) return undefined;
  const point = subtract(nearest, scale(ray, Math.sqrt(1 - dot(nearest, nearest))));
  const u = 0.5 + Math.atan2(point[0], -point[2]) / (2 * Math.PI);
  const v = 0.5 + Math.asin(point[1]) / Math.PI;
  return { point, normal: point, u, v };
}

/** Lambert's cosine, and Blinn's highlight, which fades out where the light grazes. */
export function lightAt({ eye, light }, { point, normal }, exponent) {
  const toLight = unit(subtract(light, point));
  const halfway = unit(add(toLight, unit(subtract(eye, point))));
  const facing = Math.max(0, dot(normal, toLight));
  const highlight = Math.max(0, dot(normal, halfway)) ** exponent * Math.min(1, 8 * facing);
  return { facing, highlight };
}

/** Which texel of a 2 × 2 image lies at u, v, counted from the top left; nothing near a texel's edge. */
export function texelAt(u, v) {
  const isNearEdge = (along) => Math.abs(2 * along - Math.round(2 * along)) < 0.08;
  if (isNearEdge(u) || isNearEdge(v)) return undefined;
  const half = (along) => Math.floor(2 * along) & 1;
  return 2 * (1 - half(v)) + half(u);
}
