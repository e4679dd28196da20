/** The part of gifenc that we use. It ships no types. */
declare module "gifenc" {
  interface FrameOptions {
    palette?: number[][];
    colorDepth?: number;
    /** In milliseconds, rounded to hundredths of a second. */
    delay?: number;
    transparent?: boolean;
    transparentIndex?: number;
    dispose?: number;
  }
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
}
