// The window's soft sounds, synthesised here so that none has to be fetched. Browsers allow
// sound only after the first touch.

import { settings } from "./memory.js";

/** Partials: pitch, level and life. */
const WOOD = [[1, 1, 1], [2.01, 0.3, 0.5], [3.93, 0.14, 0.25]]; // prettier-ignore
const BELL = [[1, 1, 1], [2, 0.35, 0.7], [3.01, 0.12, 0.4]]; // prettier-ignore
const VOLUME = 0.11;

/** Each is a run of notes, with the seconds between them and the seconds that each rings. */
const SOUNDS = {
  black: { notes: [57], gap: 0, life: 0.06, glide: -7, timbre: WOOD },
  white: { notes: [69], gap: 0, life: 0.06, glide: -7, timbre: WOOD },
  refuse: { notes: [52, 49], gap: 0.11, life: 0.05, glide: 0, timbre: WOOD },
  pass: { notes: [62, 60], gap: 0.12, life: 0.12, glide: 0, timbre: WOOD },
  seal: { notes: [69, 72, 74, 76], gap: 0.075, life: 0.16, glide: 0, timbre: BELL },
  notice: { notes: [74, 79], gap: 0.1, life: 0.14, glide: 0, timbre: BELL },
  correct: { notes: [72, 76, 79], gap: 0.08, life: 0.18, glide: 0, timbre: BELL },
  chirp: { notes: [81], gap: 0, life: 0.05, glide: -5, timbre: WOOD },
  win: { notes: [60, 64, 67, 72, 76, 79, 84], gap: 0.1, life: 0.4, glide: 0, timbre: BELL },
  lose: { notes: [69, 65, 62, 57], gap: 0.24, life: 0.38, glide: 0, timbre: BELL },
  draw: { notes: [62, 69, 62, 69], gap: 0.2, life: 0.3, glide: 0, timbre: BELL },
};

/** @type {AudioContext | undefined} */
let context;

/** A phone suspends it again whenever it locks. */
function wake() {
  if (!settings.sound || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}

addEventListener("click", wake, true);
addEventListener("keydown", wake, true);

/** @param {number} note */
const hertz = (note) => 440 * 2 ** ((note - 69) / 12);

/** @param {string} name */
export function playSound(name) {
  if (!settings.sound || context?.state !== "running" || !(name in SOUNDS)) return;
  const { notes, gap, life, glide, timbre } = SOUNDS[/** @type {keyof typeof SOUNDS} */ (name)];
  const shift = [-2, 0, 3][Math.floor(3 * Math.random())];
  for (const [index, note] of notes.entries()) {
    const start = context.currentTime + index * gap;
    for (const [pitch, level, share] of timbre) {
      const [tone, loudness] = [context.createOscillator(), context.createGain()];
      tone.frequency.setValueAtTime(pitch * hertz(note + shift + glide), start);
      tone.frequency.setTargetAtTime(pitch * hertz(note + shift), start, 0.025);
      loudness.gain.setValueAtTime(0, start);
      loudness.gain.linearRampToValueAtTime(VOLUME * level, start + 0.006);
      loudness.gain.setTargetAtTime(0, start + 0.006, life * share);
      tone.connect(loudness).connect(context.destination);
      tone.start(start);
      tone.stop(start + 7 * life);
    }
  }
}

/**
 * How much a board has of each thing that makes a sound.
 * @param {import("./scenes.js").BoardData} board
 */
export function audibleOn({ black = [], white = [], areas = [] }) {
  const safe = areas.filter((area) => area.footing === "safe").flatMap((area) => area.cells);
  return { black: black.length, white: white.length, seal: safe.length };
}

/**
 * @param {Record<string, number>} before
 * @param {Record<string, number>} now
 */
export function playGains(before, now) {
  for (const sound of Object.keys(now)) if (now[sound] > before[sound]) playSound(sound);
}
