// @ts-nocheck
// The buzzer and the speaker. A browser allows sound only after a click, a key or a finger lifted.

let audio, buzzer, level, speech;
let latest = 0;

function wake() {
  if (!audio) {
    audio = new AudioContext();
    buzzer = new OscillatorNode(audio, { type: "square" });
    level = new GainNode(audio, { gain: 0 });
    buzzer.connect(level).connect(audio.destination);
    buzzer.start();
  }
  if (audio.state !== "running") audio.resume(); // A tablet stops it for a sleep or a call.
}

for (const name of ["click", "keydown", "pointerup"]) addEventListener(name, wake, { capture: true });

export function tone(hertz) {
  if (!audio) return;
  if (hertz) buzzer.frequency.value = hertz;
  level.gain.setTargetAtTime(hertz ? 0.04 : 0, audio.currentTime, 0.003);
}

export async function speak(wav) {
  if (!audio) return;
  const mine = ++latest;
  const buffer = await audio.decodeAudioData(wav);
  if (mine !== latest) return;
  speech?.stop();
  speech = new AudioBufferSourceNode(audio, { buffer });
  speech.connect(audio.destination);
  speech.start();
}
