// Brings files from the pickers, from a drop and from the samples to their slots.
import { element, find } from './dom';
import { checkBeacon } from './drand';
import { readText, roleOf } from './files';
import { checkProof } from './groth16';
import { setUpPanel } from './panel';
import type { Slot } from './slot';

const SAMPLES = import.meta.glob<string>('../samples/*/*.json', { query: '?raw', import: 'default', eager: true });

const slots = [...setUpPanel(find('#groth16'), checkProof), ...setUpPanel(find('#drand'), checkBeacon)];

/** Returns the slot that it filled, or throws the reason for none. */
async function place(file: File, taken: readonly Slot[], chosen?: Slot): Promise<Slot> {
  const text = await readText(file);
  if (text.trim() === '') throw new Error('it is empty.');
  const slot = chosen ?? slots.find(({ role }) => role === roleOf(text));
  if (!slot) throw new Error('it is not the JSON of a key, a proof, public inputs, a chain’s info or a beacon.');
  if (taken.includes(slot)) throw new Error(`another of these files is already the ${slot.label.toLowerCase()}.`);
  slot.fill(text, file.name);
  return slot;
}

/** Each file goes to the slot that its contents suggest, unless one was chosen. */
async function receive(files: readonly File[], chosen?: Slot): Promise<void> {
  const [taken, notes]: [Slot[], HTMLElement[]] = [[], []];
  for (const file of files) {
    try {
      taken.push(await place(file, taken, chosen));
    } catch (error) {
      notes.push(element('p', element('bdi', file.name), ` was not used: ${(error as Error).message}`));
    }
  }
  find('#notes').replaceChildren(...notes);
  const news = notes[0] ?? taken[0]?.picker.closest('section')?.querySelector('.verdict');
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

// Most beacons are quicknet's, so one needs no more than pasting.
slots.find(({ role }) => role === 'chain')?.fill(SAMPLES['../samples/quicknet/info.json'], 'quicknet, built in');
