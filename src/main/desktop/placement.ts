import type { Rectangle, Size } from 'electron';

const between = (least: number, wanted: number, most: number) => Math.max(least, Math.min(wanted, most));

/** The nearest bounds that lie wholly on the screen. The one that they were kept for may have been unplugged. */
export function fitted(bounds: Rectangle, screen: Rectangle): Rectangle {
  const width = Math.min(bounds.width, screen.width);
  const height = Math.min(bounds.height, screen.height);
  const x = between(screen.x, bounds.x, screen.x + screen.width - width);
  const y = between(screen.y, bounds.y, screen.y + screen.height - height);
  return { x, y, width, height };
}

/** Centred, and a little above the middle. */
export function centred({ width, height }: Size, screen: Rectangle): Rectangle {
  const x = Math.round(screen.x + (screen.width - width) / 2);
  const y = Math.round(screen.y + (screen.height - height) / 3);
  return fitted({ x, y, width, height }, screen);
}
