/** The user's own samples: taking them in, keeping them, and handing them to the player. */
import { signal } from "@preact/signals";
import { VOICES, type Voice } from "../../arcade/game.ts";
import { type Clip, SAMPLE_RATE } from "../../audio/clip.ts";
import {
  checkRoom,
  isWav,
  readSamples,
  recordedClip,
  type Sample,
  voiceNamed,
  withZipsOpened,
} from "../../audio/sample-pack.ts";
import type { Signal } from "../../audio/signal.ts";
import { counted } from "../../base/format.ts";
import { fromBlob, type InputFile } from "../../base/input-file.ts";
import { Problem } from "../../base/problem.ts";
import { hasZipName } from "../../base/zip.ts";
import { storage } from "../host/storage.ts";
import { notify, report } from "../ui/notices.tsx";
import { player, SAMPLES_KEY } from "./player.ts";

/** As it is stored, so it must open in every later release. */
interface Pack {
  readonly version: 1;
  readonly samples: readonly Sample[];
  /** The name of each sound's sample. A sound with none is synthesised. */
  readonly mapping: Readonly<Partial<Record<Voice, string>>>;
}

const EMPTY: Pack = { version: 1, samples: [], mapping: {} };
const LONGEST_SECONDS = 60;
/** More zips than this are a collection of games. */
const MOST_ZIPS = 64;
const PAPERWORK = /\.(txt|md|nfo|diz|ini|html?|url|pdf|png|jpe?g|gif|db|xml)$|(readme|licen[cs]e)$/i;

export const pack = signal(EMPTY);

async function decode({ name, bytes }: Sample): Promise<Signal> {
  const unplayable = (why: string): Problem =>
    new Problem("bad-sample", `${name} ${why}.`, "Save it again as an ordinary, short PCM WAV file.");
  // Decoding takes the buffer away, so it gets a copy.
  const audio = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer).catch(() => {
    throw unplayable("is not a sound that this browser can read");
  });
  if (audio.duration > LONGEST_SECONDS) throw unplayable(`lasts over ${LONGEST_SECONDS} seconds`);
  const channels = Array.from({ length: audio.numberOfChannels }, (_, index) => audio.getChannelData(index));
  return channels[0]!.map((_, at) => channels.reduce((sum, channel) => sum + channel[at]!, 0) / channels.length);
}

async function use(next: Pack): Promise<void> {
  pack.value = next;
  const recordings: Partial<Record<Voice, Clip>> = {};
  for (const voice of VOICES) {
    const sample = next.samples.find(({ name }) => name === next.mapping[voice]);
    const recording = sample && (await decode(sample).catch(report));
    if (recording) recordings[voice] = recordedClip(voice, recording);
  }
  if (pack.value === next) player.recordings = recordings;
}

let loading: Promise<void> | undefined;

export function loadSamples(): Promise<void> {
  loading ??= storage.get<Pack>(SAMPLES_KEY).then((kept) => use(kept?.version === 1 ? kept : EMPTY));
  return loading;
}

/** The change is made to the stored pack too, which another tab may have added to. */
async function change(edit: (old: Pack) => Pack): Promise<void> {
  await loadSamples();
  await Promise.all([use(edit(pack.value)), storage.update<Pack>(SAMPLES_KEY, (old = EMPTY) => edit(old))]);
}

export const assign = (voice: Voice, name: string | undefined): Promise<void> =>
  change((old) => ({ ...old, mapping: { ...old.mapping, [voice]: name } }));

export const swap = (one: Voice, other: Voice): Promise<void> =>
  change((old) => ({ ...old, mapping: { ...old.mapping, [one]: old.mapping[other], [other]: old.mapping[one] } }));

export const removeSamples = (): Promise<void> => change(() => EMPTY);

/** Takes the WAV files among some files and their zips. One that cannot be played is reported and left out. */
export async function addSamples(files: readonly File[]): Promise<void> {
  const wavs = (await withZipsOpened(files.map(fromBlob))).filter(isWav);
  if (wavs.length === 0)
    throw new Problem("no-samples", "There is no WAV file here.", "Give WAV files, or a zip of them.");
  await addWavs(wavs);
}

async function addWavs(wavs: readonly InputFile[]): Promise<void> {
  const added = new Map<string, Sample>();
  for (const sample of await readSamples(wavs)) {
    if (await decode(sample).catch(report)) added.set(sample.name, sample);
  }
  if (added.size === 0) return;
  await loadSamples();
  const joined = ({ samples }: Pack): Sample[] => [
    ...samples.filter(({ name }) => !added.has(name)),
    ...added.values(),
  ];
  checkRoom(joined(pack.value).map(({ bytes }) => bytes.length));
  const guesses = Object.fromEntries(
    [...added.keys()].map((name) => [voiceNamed(name), name]).filter(([voice]) => voice),
  );
  await change((old) => ({ ...old, samples: joined(old), mapping: { ...old.mapping, ...guesses } }));
  const placed = counted(Object.keys(guesses).length, "sound");
  notify(`Added ${counted(added.size, "sample")}, and matched ${placed} by name. Hear or change them in Settings.`);
}

/** Takes the samples in a drop. Returns true if that leaves nothing that might be a ROM. */
export async function offerSamples(files: readonly File[]): Promise<boolean> {
  if (files.filter(hasZipName).length > MOST_ZIPS) return false;
  // Whatever is wrong with a zip, the ROM loader will say.
  const opened = await withZipsOpened(files.map(fromBlob)).catch(() => []);
  const wavs = opened.filter(isWav);
  if (wavs.length === 0) return false;
  await addWavs(wavs).catch(report);
  return opened.every((file) => isWav(file) || PAPERWORK.test(file.name));
}
