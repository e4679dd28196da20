/** Made by `scripts/assembly-plugin.ts`: for each program's id, loaders of two chunks that are fetched on demand. */
declare module "virtual:assembled" {
  const loaders: Record<
    string,
    {
      image(): Promise<{ default: { origin: number; base64: string; exports: Record<string, number> } }>;
      source(): Promise<{ default: import("../asm/debug-info.ts").DebugInfo }>;
    }
  >;
  export default loaders;
}
