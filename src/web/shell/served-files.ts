let taken = false;

/** `arcade80 play ROM...` serves the files named on its command line. The first view to ask gets them. */
export async function servedFiles(): Promise<{ files: File[]; game: string | undefined }> {
  const query = new URLSearchParams(location.search);
  const isOffered = query.has("roms") && !taken;
  taken = true;
  const names: string[] = isOffered ? await (await fetch("roms.json")).json() : [];
  const fetchFile = async (name: string, index: number) =>
    new File([await (await fetch(`roms/${index}`)).blob()], name);
  return { files: await Promise.all(names.map(fetchFile)), game: query.get("game") ?? undefined };
}
