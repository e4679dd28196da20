const NAME = [
  ".##. ###. .### .##. ###. ####",
  "#..# #..# #... #..# #..# #...",
  "#### ###. #... #### #..# ###.",
  "#..# #.#. #... #..# #..# #...",
  "#..# #..# .### #..# ###. ####",
];
const NUMBER = ["#### ####", "#..# #..#", "#### #..#", "#..# #..#", "#### ####"];

function outline(rows: string[], left: number): string {
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "#" ? `M${left + x} ${y}h1v1h-1z` : "")));
  return dots.join("");
}

export function Wordmark() {
  return (
    <svg class="wordmark" viewBox="0 0 40 5" role="img" aria-label="Arcade80" shape-rendering="crispEdges">
      <path d={outline(NAME, 0)} fill="currentColor" />
      <path d={outline(NUMBER, 31)} fill="var(--accent)" />
    </svg>
  );
}
