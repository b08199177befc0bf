// Turning a FLAC, MP3 or Ogg recording into a WAV, with the browser's own decoders.

/** The browser converts the sound to this rate, and does not tell the recording's own. */
const SAMPLE_RATE = 44_100;
const SAMPLE_SIZE = Float32Array.BYTES_PER_ELEMENT;
const FORMAT_OF_FLOATS = 3;
const FORMAT_SIZE = 16;
/** A chunk with this length runs to the end of the file. */
const UNKNOWN_LENGTH = 0xffff_ffff;
/** The machine gets a turn after each part, so that it runs on meanwhile. */
const FRAMES_PER_PART = 1 << 20;

export async function decodeToWav(name: string, bytes: Uint8Array, signal: AbortSignal): Promise<File> {
  const sound = await new Promise<AudioBuffer>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    const cause = causeOfFailure(bytes);
    const fail = (): void => reject(new Error(`${name}: the browser cannot decode it. ${cause}`));
    new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.buffer as ArrayBuffer).then(resolve, fail);
  });
  const parts = [header(sound.numberOfChannels)];
  for (let start = 0; start < sound.length; start += FRAMES_PER_PART) {
    parts.push(new Blob([interleave(sound, start, Math.min(FRAMES_PER_PART, sound.length - start))]));
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  return new File(parts, name);
}

/** Safari has had Ogg only since version 18.4. */
function causeOfFailure(bytes: Uint8Array): string {
  const isOgg = new TextDecoder().decode(bytes.subarray(0, 4)) === "OggS";
  const lacksFormat = isOgg && new Audio().canPlayType("audio/ogg") === "";
  return lacksFormat ? "It does not know the Ogg format, so use a WAV, FLAC or MP3" : "It may be damaged or too long";
}

function header(channels: number): Blob {
  const frameSize = channels * SAMPLE_SIZE;
  return new Blob([
    "RIFF",
    Uint32Array.of(UNKNOWN_LENGTH),
    "WAVEfmt ",
    Uint32Array.of(FORMAT_SIZE),
    Uint16Array.of(FORMAT_OF_FLOATS, channels),
    Uint32Array.of(SAMPLE_RATE, SAMPLE_RATE * frameSize),
    Uint16Array.of(frameSize, 8 * SAMPLE_SIZE),
    "data",
    Uint32Array.of(UNKNOWN_LENGTH),
  ]);
}

function interleave(sound: AudioBuffer, start: number, count: number): Float32Array<ArrayBuffer> {
  const channels = sound.numberOfChannels;
  const frames = new Float32Array(count * channels);
  for (let channel = 0; channel < channels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let frame = 0; frame < count; frame++) frames[frame * channels + channel] = samples[start + frame] ?? 0;
  }
  return frames;
}
