export default function Play() {
  return <p class="muted">Play</p>;
}
