// Brings files from the pickers, from a drop and from the samples to their slots.
import { element, find } from './dom';
import { checkBeacon } from './drand';
import { binaryKindOf, type Candidate, examine } from './files';
import { checkProof, spareOfProof } from './groth16';
import { setUpPanel } from './panel';
import { ProverPanel } from './prover-panel';
import type { Slot } from './slot';

const SAMPLES = import.meta.glob<string>('../samples/*/*.json', { query: '?raw', import: 'default', eager: true });

const panels = [
  setUpPanel(find('#groth16'), { verify: checkProof, spare: spareOfProof }),
  setUpPanel(find('#drand'), {
    verify: checkBeacon,
    // Most beacons are quicknet's, so one needs no more than pasting.
    builtIn: { role: 'chain', text: SAMPLES['../samples/quicknet/info.json'], source: 'quicknet, built in' },
  }),
];
// A new proof goes to the verifier, as a visitor's files would.
const prover = new ProverPanel(find('#prover'), (files) => receive(files));
const slots = [...panels.flatMap((panel) => panel.slots), prover.signals];

const UNKNOWN =
  'it is not a .zkey, a circuit, input.json, or the JSON of a key, a proof, public inputs, a chain’s info or a beacon.';

/**
 * Each file goes to the slot that it asks for, unless one was chosen. No verdict outlives a file that was meant to be
 * replaced: a file that cannot be used empties its slot, and one with no slot could have been meant for any.
 */
async function receive(files: readonly File[], chosen?: Slot): Promise<void> {
  const texts: File[] = [];
  for (const file of files) {
    const kind = chosen ? undefined : await binaryKindOf(file);
    if (kind) prover.setFile(kind, file);
    else texts.push(file);
  }
  const candidates = await Promise.all(texts.map(examine));
  const slotOf = (candidate: Candidate): Slot | undefined =>
    chosen ?? slots.find(({ role }) => role === candidate.role);
  const winners = new Map<Slot, Candidate>();
  for (const candidate of candidates) {
    const slot = slotOf(candidate);
    if (slot && candidate.rank > (winners.get(slot)?.rank ?? -1)) winners.set(slot, candidate);
  }
  for (const [slot, { text, name, fault }] of winners) slot.fill(text, fault ? '' : name);
  if (!candidates.every(slotOf)) {
    for (const panel of panels) if (!panel.slots.every((slot) => winners.has(slot))) panel.withdraw();
  }

  function whyUnused(candidate: Candidate): string | undefined {
    const slot = slotOf(candidate);
    if (candidate.fault || !slot) return candidate.fault ?? UNKNOWN;
    return winners.get(slot) === candidate
      ? undefined
      : `another of these files is already the ${slot.label.toLowerCase()}.`;
  }
  const notes = candidates.flatMap((candidate) => {
    const reason = whyUnused(candidate);
    return reason ? [element('p', element('bdi', candidate.name), ` was not used: ${reason}`)] : [];
  });
  find('#notes').replaceChildren(...notes);
  const [first] = winners.keys();
  const news = notes[0] ?? first?.picker.closest('section')?.querySelector('.verdict');
  news?.scrollIntoView({ block: 'nearest' });
}

function listen(picker: HTMLInputElement, chosen?: Slot): void {
  picker.addEventListener('change', () => {
    receive([...(picker.files ?? [])], chosen);
    // So that the same file can be chosen again, after a change to it.
    picker.value = '';
  });
}

listen(find('#files'));
for (const slot of slots) listen(slot.picker, slot);
find('#choose').addEventListener('click', () => find('#files').click());

for (const button of document.querySelectorAll<HTMLElement>('[data-sample]')) {
  const files = Object.entries(SAMPLES)
    .filter(([path]) => path.includes(`/${button.dataset.sample}/`))
    .map(([path, text]) => new File([text], `${path.split('/').at(-1)} (sample)`));
  button.addEventListener('click', () => receive(files));
}

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  addEventListener(type, (event) => {
    // Dragged text is left to the text areas.
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop') receive([...event.dataTransfer.files]);
  });
}
