type Size = Readonly<Record<"width" | "height", number>>;

/** A whole scale is sharpest, and is taken if it gives up no more than this share of the size. */
const MOST_GIVEN_UP = 0.15;
const MOST_ENLARGEMENT = 4;

/**
 * The size of a picture in a space, both in device pixels. At any but a whole scale, the picture is first enlarged
 * by a whole number and then smoothed down, so that its pixels stay both sharp and even.
 */
export function fit(picture: Size, space: Size, tubeShape: boolean): Size & { enlargement: number } {
  const isUpright = picture.height > picture.width;
  const aspect = tubeShape ? (isUpright ? 3 / 4 : 4 / 3) : picture.width / picture.height;
  const most = Math.min(space.height, space.width / aspect) / picture.height;
  const whole = Math.floor(most + 1e-6);
  const scale = whole >= most * (1 - MOST_GIVEN_UP) ? whole : most;
  const height = Math.round(scale * picture.height);
  const enlargement = scale === whole && !tubeShape ? 1 : Math.min(Math.ceil(scale), MOST_ENLARGEMENT);
  return { width: Math.round(height * aspect), height, enlargement: Math.max(enlargement, 1) };
}
