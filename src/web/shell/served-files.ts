/** `arcade80 play ROM...` serves the files named on its command line, and says so in the address. */
export async function servedFiles(): Promise<{ files: File[]; game: string | undefined }> {
  const query = new URLSearchParams(location.search);
  const names: string[] = query.has("roms") && !taken ? await (await fetch("roms.json")).json() : [];
  taken = true;
  const fetchFile = async (name: string, index: number) =>
    new File([await (await fetch(`roms/${index}`)).blob()], name);
  return { files: await Promise.all(names.map(fetchFile)), game: query.get("game") ?? undefined };
}

/** They are handed over once, to the first view that asks. */
let taken = false;
