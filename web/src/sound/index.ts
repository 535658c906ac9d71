import { watchValue } from "../shell/reactive";
import { settings } from "../shell/settings";
import { type Impact, synthesiseImpact } from "./synthesis";

export type { Impact };

/** Per impact: the maximum gain, the speed in m/s at half intensity, and the fraction of the maximum gain at zero speed. */
const gainCurves: Record<Impact, readonly [maxGain: number, halfGainSpeed: number, minGainFraction: number]> = {
  cue: [0.7, 2.5, 0.04],
  ball: [1, 2, 0],
  cushion: [0.6, 2, 0],
  slate: [0.6, 1.5, 0],
  pocket: [0.75, 2.5, 0.35], // the drop is audible at any entry speed
};

const minAudibleGain = 0.004;
/** A break has hundreds of contacts. A sound is dropped if this many at least as loud overlap it. */
const maxVoiceCount = 24;
const variantCount = 3;

class ImpactPlayer {
  readonly context = new AudioContext();
  private readonly output = new DynamicsCompressorNode(this.context, { threshold: -9, knee: 6, ratio: 12, attack: 0 });
  private readonly bufferCache = new Map<string, AudioBuffer>();
  private readonly voices = new Map<AudioBufferSourceNode, { gain: number; startTime: number }>();

  constructor() {
    this.output.connect(this.context.destination);
    this.preloadBuffers();
  }

  playImpact(impact: Impact, speed: number, pan: number, delay: number): void {
    const { context } = this;
    const [maxGain, halfGainSpeed, minGainFraction] = gainCurves[impact];
    const intensity = speed / (speed + halfGainSpeed);
    const gain = maxGain * (minGainFraction + (1 - minGainFraction) * intensity);
    const startTime = context.currentTime + Math.max(delay, 0);
    if (!(gain >= minAudibleGain) || this.isMasked(gain, startTime)) return;

    // A faster impact has a shorter contact time, so its pitch and low-pass cutoff are higher.
    const source = new AudioBufferSourceNode(context, {
      buffer: this.getBuffer(impact),
      playbackRate: 0.92 + 0.16 * intensity,
    });
    source
      .connect(new BiquadFilterNode(context, { frequency: 2600 + 12000 * intensity, Q: -3 }))
      .connect(new GainNode(context, { gain }))
      .connect(new StereoPannerNode(context, { pan: 0.6 * pan }))
      .connect(this.output);
    source.onended = () => this.voices.delete(source);
    source.start(startTime);
    this.voices.set(source, { gain, startTime });
  }

  stopVoices(): void {
    for (const source of this.voices.keys()) source.stop();
    this.voices.clear();
  }

  private isMasked(gain: number, startTime: number): boolean {
    const overlapSeconds = 0.1;
    const louderVoices = [...this.voices.values()].filter(
      (v) => v.gain >= gain && Math.abs(v.startTime - startTime) < overlapSeconds,
    );
    return louderVoices.length >= maxVoiceCount;
  }

  /** Synthesises every variant before the first shot, one per task, so that no frame is blocked. */
  private preloadBuffers(): void {
    for (const impact of Object.keys(gainCurves) as Impact[]) {
      for (let variantIndex = 0; variantIndex < variantCount; variantIndex++)
        setTimeout(() => this.getBuffer(impact, variantIndex));
    }
  }

  private getBuffer(impact: Impact, variantIndex = Math.floor(Math.random() * variantCount)): AudioBuffer {
    const key = `${impact} ${variantIndex}`;
    let buffer = this.bufferCache.get(key);
    if (!buffer) {
      const { sampleRate } = this.context;
      const samples = synthesiseImpact(impact, sampleRate);
      buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      this.bufferCache.set(key, buffer);
    }
    return buffer;
  }
}

let player: ImpactPlayer | undefined;

// Browsers start audio only in response to a user gesture. For touch, that is pointerup.
function resumeAudio(): void {
  if (settings.value.muted) return;
  player ??= new ImpactPlayer();
  if (player.context.state !== "running") void player.context.resume();
}

for (const eventType of ["click", "pointerup", "keydown"]) addEventListener(eventType, resumeAudio, { capture: true });

watchValue(
  () => settings.value.muted,
  (muted) => {
    if (muted) stopAllSounds();
    else if (navigator.userActivation?.isActive) resumeAudio();
  },
);

/**
 * Plays `impact` for a collision at `speed` m/s after `delay` seconds. `pan` is from -1 (left) to 1 (right). Does nothing while muted, or
 * before the first user gesture.
 */
export function playImpact(impact: Impact, speed: number, pan = 0, delay = 0): void {
  if (!settings.value.muted && player?.context.state === "running") player.playImpact(impact, speed, pan, delay);
}

/** Stops playing and scheduled sounds, as when a shot is skipped. */
export function stopAllSounds(): void {
  player?.stopVoices();
}
