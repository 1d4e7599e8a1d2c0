import type { JSX } from "preact";

/** The smallest module that uses a vector: one function that returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

export const isSupported = (): boolean => globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE));

export function Unsupported(): JSX.Element {
  return (
    <main class="welcome">
      <h1>This browser cannot run Texeltrace</h1>
      <p>
        It needs WebAssembly with SIMD, in Chrome 114, Firefox 125, Safari 17 or later. A lockdown or enhanced
        security mode may have switched it off.
      </p>
    </main>
  );
}
