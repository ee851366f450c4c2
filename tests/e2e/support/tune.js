// Sound for a show to listen to.

const rate = 24_000;

/** A WAV file of one second, each of whose samples is `wave(seconds)`, from -1 to 1. */
export function wavOf(wave) {
  const file = Buffer.alloc(44 + 2 * rate);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const longs = { 4: file.length - 8, 16: 16, 24: rate, 28: 2 * rate, 40: 2 * rate };
  const shorts = { 20: 1, 22: 1, 32: 2, 34: 16 };
  for (const [at, value] of Object.entries(longs)) file.writeUInt32LE(value, Number(at));
  for (const [at, value] of Object.entries(shorts)) file.writeUInt16LE(value, Number(at));
  for (let n = 0; n < rate; ++n) file.writeInt16LE(Math.round(32_767 * wave(n / rate)), 44 + 2 * n);
  return file;
}
