import type { ComponentChildren, ComponentProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface VirtualRowsProps extends Omit<ComponentProps<"div">, "children"> {
  count: number;
  /** A row to keep in sight. The list scrolls to it whenever this or `revealKey` changes. */
  reveal: number;
  revealKey?: unknown;
  children(index: number): ComponentChildren;
}

const SPARE_ROWS = 4;

/** A long list of rows of one height, of which only those in sight exist. */
export function VirtualRows({ count, reveal, revealKey, children, class: extra, ...rest }: VirtualRowsProps) {
  const list = useRef<HTMLDivElement>(null);
  const [[first, last], setRange] = useState([0, 0]);
  const rowHeight = () => Number.parseFloat(getComputedStyle(list.current!).lineHeight);

  function measure(): void {
    if (!list.current) return;
    const { scrollTop, clientHeight } = list.current;
    const top = Math.floor(scrollTop / rowHeight());
    setRange([Math.max(0, top - SPARE_ROWS), top + Math.ceil(clientHeight / rowHeight()) + SPARE_ROWS]);
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = list.current!;
    const height = rowHeight();
    const inSight = Math.floor(element.clientHeight / height);
    const place = reveal - element.scrollTop / height;
    // A near miss scrolls just enough. A jump leaves room to read what comes before.
    if (place < -3 || place > inSight + 2) element.scrollTop = (reveal - Math.floor(inSight / 3)) * height;
    else if (place < 1) element.scrollTop = (reveal - 1) * height;
    else if (place > inSight - 2) element.scrollTop = (reveal - inSight + 2) * height;
    measure();
  }, [reveal, revealKey]);

  const indexes = Array.from({ length: Math.max(0, Math.min(last, count) - first) }, (_, offset) => first + offset);
  return (
    <div ref={list} class={`debug-rows ${extra}`} onScroll={measure} {...rest}>
      <div role="none" style={{ "--rows": count, "--first": first }}>
        {indexes.map(children)}
      </div>
    </div>
  );
}

/** How far an arrow or page key moves in a list with so many places across. */
export function strideOf(key: string, across = 1): number | undefined {
  const sideways = across > 1 ? { ArrowLeft: -1, ArrowRight: 1 } : {};
  const strides: Record<string, number | undefined> = { ArrowUp: -across, ArrowDown: across, ...sideways };
  return { ...strides, PageUp: -16 * across, PageDown: 16 * across }[key];
}
