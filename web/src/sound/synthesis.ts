// Modal synthesis: an impact is a short force pulse that excites the resonant modes of the colliding bodies, plus room reverberation. The
// system is linear, so the reverberation is applied to the pulse before the resonators.

export type Impact = "cue" | "ball" | "cushion" | "pocket" | "slate";

/** The frequency is in Hz, the decay is the time constant in milliseconds, and the level is the relative amplitude. */
type ResonantMode = readonly [frequency: number, decay: number, level: number];

interface Resonator {
  /** The duration of the force pulse. A longer pulse excites only the lower modes. */
  contactMilliseconds: number;
  modes: readonly ResonantMode[];
}

// Ball-to-ball contact lasts 0.2 ms. The balls' own modes are ultrasonic, so the click comes from the displaced air: a few cycles near 3
// kHz.
const resin: Resonator = {
  contactMilliseconds: 0.2,
  modes: [
    [1150, 1.6, 0.2],
    [2350, 1.9, 0.55],
    [3150, 2.6, 1],
    [4300, 1.5, 0.75],
    [6400, 0.8, 0.7],
  ],
};

// Tip-to-ball contact lasts about 1 ms, and excites the shaft's longitudinal modes.
const leatherTip: Resonator = {
  contactMilliseconds: 0.75,
  modes: [
    [185, 13, 0.16],
    [470, 8, 0.35],
    [860, 5.5, 0.9],
    [1420, 4.5, 1.3],
    [2700, 1.8, 1.5],
  ],
};

// The cushion deforms for several milliseconds, and transmits low frequencies to the rail.
const rubber: Resonator = {
  contactMilliseconds: 2.4,
  modes: [
    [98, 30, 0.55],
    [165, 21, 0.8],
    [270, 13, 0.9],
    [440, 8, 1],
    [760, 4, 1.4],
  ],
};

const pocketLiner: Resonator = {
  contactMilliseconds: 1.2,
  modes: [
    [125, 32, 0.6],
    [235, 22, 0.8],
    [410, 13, 0.8],
    [690, 8, 0.7],
    [1300, 3, 0.8],
  ],
};

const slate: Resonator = {
  contactMilliseconds: 0.6,
  modes: [
    [140, 18, 0.4],
    [390, 9, 0.7],
    [820, 5, 1],
    [1650, 2.5, 0.8],
  ],
};

type Contact = readonly [startSeconds: number, resonator: Resonator, level: number];

const contactsByImpact: Record<Impact, readonly Contact[]> = {
  cue: [[0, leatherTip, 1]],
  ball: [[0, resin, 1]],
  cushion: [[0, rubber, 1]],
  slate: [[0, slate, 1]],
  // The ball hits the back of the pocket, then the bottom, then bounces at decreasing intervals.
  pocket: [
    [0.015, pocketLiner, 1],
    [0.15, pocketLiner, 0.7],
    [0.152, slate, 0.25],
    [0.245, slate, 0.2],
    [0.305, slate, 0.1],
    [0.345, slate, 0.05],
  ],
};

/** The time constant of the reverberation's exponential decay. */
const reverbDecaySeconds = 0.055;
/** The root-sum-square amplitude of the echoes, relative to the direct sound. */
const reverbLevel = 0.28;
const tailSeconds = 6 * reverbDecaySeconds;

/** Returns the samples of `impact`, normalised to a peak of 1. Mode frequencies and echo times are randomised per call. */
export function synthesiseImpact(impact: Impact, sampleRate: number): Float32Array<ArrayBuffer> {
  const lastContactTime = Math.max(...contactsByImpact[impact].map(([seconds]) => seconds));
  const samples = new Float32Array(Math.ceil((lastContactTime + tailSeconds) * sampleRate) + 1);
  for (const [seconds, resonator, level] of contactsByImpact[impact]) {
    mixSamples(samples, synthesiseContact(resonator, sampleRate), Math.floor(seconds * sampleRate), level);
  }
  return normalisePeak(samples);
}

function synthesiseContact({ contactMilliseconds, modes }: Resonator, sampleRate: number): Float32Array {
  const excitation = generateReverberantPulse(contactMilliseconds / 1000, sampleRate);
  const samples = new Float32Array(excitation.length);
  for (const [frequency, decay, level] of modes) {
    // The impulse response of a two-pole resonator is a decaying sine.
    const angularStep = (2 * Math.PI * frequency * (0.96 + 0.08 * Math.random())) / sampleRate;
    const poleRadius = Math.exp(-1000 / (decay * sampleRate));
    const [inputGain, feedback] = [level * Math.sin(angularStep), 2 * poleRadius * Math.cos(angularStep)];
    let output = 0;
    let previousOutput = 0;
    for (let i = 0; i < excitation.length; i++) {
      const nextOutput =
        inputGain * (excitation[i] ?? 0) + feedback * output - poleRadius * poleRadius * previousOutput;
      previousOutput = output;
      output = nextOutput;
      samples[i] = (samples[i] ?? 0) + output;
    }
  }
  return normalisePeak(samples);
}

/** Returns a half-sine pulse of duration `seconds`, followed by its echoes at random times. */
function generateReverberantPulse(seconds: number, sampleRate: number): Float32Array {
  const pulseLength = Math.ceil(seconds * sampleRate);
  const pulse = Float32Array.from({ length: pulseLength }, (_, i) => Math.sin((Math.PI * (i + 0.5)) / pulseLength));
  const excitation = new Float32Array(Math.floor(tailSeconds * sampleRate));
  mixSamples(excitation, pulse, 0, 1);
  const [echoesPerSecond, firstEchoDelay] = [2000, 0.006];
  const level = reverbLevel / Math.sqrt((echoesPerSecond * reverbDecaySeconds) / 2);
  for (let t = 0; t < tailSeconds - 0.03; t += (2 * Math.random()) / echoesPerSecond) {
    const sign = Math.random() < 0.5 ? -1 : 1;
    const offset = Math.floor((firstEchoDelay + t) * sampleRate);
    mixSamples(excitation, pulse, offset, sign * level * Math.exp(-t / reverbDecaySeconds));
  }
  return excitation;
}

function mixSamples(destination: Float32Array, source: Float32Array, offset: number, level: number): void {
  for (let i = 0; i < source.length; i++)
    destination[offset + i] = (destination[offset + i] ?? 0) + level * (source[i] ?? 0);
}

function normalisePeak(samples: Float32Array<ArrayBuffer>): Float32Array<ArrayBuffer> {
  const peak = samples.reduce((max, sample) => Math.max(max, Math.abs(sample)), 0);
  return samples.map((sample) => sample / peak);
}
