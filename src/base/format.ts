/** Upper-case hexadecimal with no prefix or suffix. */
export function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** 1234567 as "1,234,567". `toLocaleString` would spend 20 ms of a command's start-up on loading locales. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 chip", "2,000 chips". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** One character for each byte, so that places in the text are places in the bytes. For up to 64 KB. */
export const byteText = (bytes: Uint8Array): string => Reflect.apply(String.fromCharCode, null, bytes);

/** Makes users' text safe for a terminal or XML: of the control characters, only tab and line feed remain. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, "\ufffd");
}
