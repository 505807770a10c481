/** Wind that rises with airspeed, and a few effects, all made from noise and sine waves. */
export class Sound {
  private readonly audio = new AudioContext();
  private readonly master = new GainNode(this.audio, { gain: 0 });
  private readonly wind = new GainNode(this.audio, { gain: 0 });
  private readonly windPitch = new BiquadFilterNode(this.audio, { type: "bandpass", Q: 0.6 });
  private readonly noise = new AudioBuffer({ length: 4 * this.audio.sampleRate, sampleRate: this.audio.sampleRate });

  /** Browsers allow sound only after a key or a click, so make this then. */
  constructor() {
    const samples = this.noise.getChannelData(0);
    for (let i = 0, last = 0; i < samples.length; i++) samples[i] = last = 0.85 * last + 0.5 * (Math.random() - 0.5);
    const source = new AudioBufferSourceNode(this.audio, { buffer: this.noise, loop: true });
    source.connect(this.windPitch).connect(this.wind).connect(this.master).connect(this.audio.destination);
    source.start();
    // A hidden page gets no frames in which to fall silent.
    document.addEventListener("visibilitychange", () => this.glide(this.master.gain, 0));
  }

  update(audible: boolean, airspeed: number, submerged: boolean): void {
    if (audible && this.audio.state === "suspended") void this.audio.resume();
    this.glide(this.master.gain, Number(audible));
    this.glide(this.wind.gain, Math.min(0.9, 0.03 + (airspeed / 28) ** 1.5));
    this.glide(this.windPitch.frequency, (submerged ? 0.3 : 1) * (180 + 38 * airspeed));
  }

  flap(): void {
    this.burst(420, 0.7, 0.3);
  }

  thud(strength: number): void {
    this.burst(110, 3 * strength, 0.25);
  }

  splash(strength: number): void {
    this.burst(2400, 0.5 + strength, 0.7);
  }

  /** A ring's chime, higher for each. The last is a chord. */
  chime(ring: number, last: boolean): void {
    for (const semitones of last ? [0, 4, 7, 12] : [0, 12]) {
      this.play(new OscillatorNode(this.audio, { frequency: 440 * 2 ** ((ring + semitones) / 12) }), 0.1, last ? 2 : 0.8);
    }
  }

  private glide(param: AudioParam, to: number): void {
    param.cancelScheduledValues(this.audio.currentTime).setTargetAtTime(to, this.audio.currentTime, 0.08);
  }

  private burst(frequency: number, loudness: number, seconds: number): void {
    const source = new AudioBufferSourceNode(this.audio, { buffer: this.noise });
    this.play(source, loudness, seconds, source.connect(new BiquadFilterNode(this.audio, { type: "lowpass", frequency })));
  }

  private play(source: AudioScheduledSourceNode, loudness: number, seconds: number, output: AudioNode = source): void {
    const now = this.audio.currentTime, envelope = new GainNode(this.audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, now).linearRampToValueAtTime(loudness, now + 0.03).exponentialRampToValueAtTime(0.001, now + seconds);
    output.connect(envelope).connect(this.master);
    source.start(now);
    source.stop(now + seconds);
  }
}
