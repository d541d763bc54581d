// Ties the form, the workers and the results together.
import { ratios } from '../report.mjs';
import { byId } from './dom.mjs';
import { download } from './export.mjs';
import { showFacts } from './facts.mjs';
import { readForm, setUpForm } from './form.mjs';
import { clearResults, showProblem, showRow } from './results.mjs';
import { jobsOf, missing } from './selection.mjs';
import { runJobs, takeSurvey } from './workers.mjs';

/** @typedef {import('./survey.mjs').Survey} Survey */

const HIDDEN = 'The page was hidden during the run. Browsers slow a hidden page down, so the times may be too long.';

/** @type {import('./export.mjs').Report | undefined} */
let report;
/** @type {AbortController | undefined} */
let running;

/** @type {(text: string) => void} */
function say(text) {
  byId('status').textContent = text;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(text: string) => void} */
function addProblem(text) {
  report.problems.push(text);
  showProblem(text);
}

/** @type {() => void} */
function noteIfHidden() {
  if (running && document.hidden && !report.problems.includes(HIDDEN)) addProblem(HIDDEN);
}

/**
 * Run and Cancel share a place, so the second half of a double click, or a key that is held, would undo the first.
 * @type {(button: HTMLElement) => void}
 */
function ignoreRepeats(button) {
  button.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
  button.addEventListener('click', (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** @type {(suite: string, news: import('./job.mjs').News) => void} */
function onNews(suite, news) {
  const title = report.titles[suite];
  if (news.type === 'problem') addProblem(`${title}, ${news.text}`);
  if (news.type === 'step') {
    byId('progress').value = news.done;
    byId('step').textContent = `${title}, ${news.text}`;
  }
  if (news.type === 'row') {
    report.suites[suite] ??= [];
    report.suites[suite].push({ ...news.row, ratios: ratios(news.row) });
    showRow(suite, title, report.suites[suite]);
  }
}

/**
 * Run and Cancel share a place, and the focus passes between them.
 * @type {(state: 'running' | 'done') => void}
 */
function enter(state) {
  const isRunning = state === 'running';
  const [leaving, coming] = (isRunning ? ['run', 'cancel'] : ['cancel', 'run']).map(byId);
  const hadFocus = leaving === document.activeElement || byId('choices').contains(document.activeElement);
  document.body.dataset.state = state;
  [leaving.hidden, coming.hidden] = [true, false];
  byId('fields').disabled = isRunning;
  byId('exports').hidden = isRunning || Object.keys(report.suites).length === 0;
  if (hadFocus) coming.focus({ preventScroll: true });
}

/** @type {(survey: Survey) => Promise<void>} */
async function run(survey) {
  const fields = readForm();
  const lack = missing(fields, survey);
  if (lack) return say(lack);
  const { engine, chosen: backend, clockStep } = survey;
  if (report) clearResults();
  const titles = Object.fromEntries(survey.suites.map(({ name, title }) => [name, title]));
  report = { engine, backend, clockStep, cancelled: false, problems: [], titles, suites: {} };
  running = new AbortController();
  enter('running');
  say('Running…');
  noteIfHidden();
  // On a phone the results start below the form.
  if (byId('output').getBoundingClientRect().top > innerHeight / 2) byId('output').scrollIntoView();

  await runJobs(jobsOf(fields, survey), onNews, running.signal);

  report.cancelled = running.signal.aborted;
  running = undefined;
  enter('done');
  const timed = counted(Object.values(report.suites).flat().length, 'operation');
  const problems = report.problems.length > 0 ? `, ${counted(report.problems.length, 'problem')}` : '';
  say(`${report.cancelled ? 'Cancelled' : 'Done'}: ${timed} timed${problems}.`);
}

/** @type {(survey: Survey) => void} */
function sayPlan(survey) {
  const fields = readForm();
  const count = jobsOf(fields, survey).flatMap(({ cases }) => cases).length;
  say(missing(fields, survey) ?? `${counted(count, 'operation')} picked.`);
}

/** @type {() => Promise<void>} */
async function start() {
  const survey = await takeSurvey();
  showFacts(survey);
  if (!survey.chosen) throw new Error(survey.problems[0]);

  const address = new URLSearchParams(location.search);
  const refused = setUpForm(survey, address, () => {
    history.replaceState(null, '', `?${readForm()}`);
    sayPlan(survey);
  });
  for (const text of [...survey.problems, ...refused]) showProblem(text);

  byId('choices').addEventListener('submit', (event) => {
    event.preventDefault();
    if (!running) run(survey);
  });
  for (const id of ['run', 'cancel']) ignoreRepeats(byId(id));
  byId('cancel').addEventListener('click', () => running?.abort());
  addEventListener('keydown', ({ key }) => key === 'Escape' && running?.abort());
  document.addEventListener('visibilitychange', noteIfHidden);
  for (const extension of ['json', 'md']) byId(extension).addEventListener('click', () => download(report, extension));

  document.body.dataset.state = 'ready';
  byId('run').disabled = false;
  sayPlan(survey);
  if (address.has('run')) byId('choices').requestSubmit();
}

start().catch((error) => {
  document.body.dataset.state = 'failed';
  say('The benchmark cannot start.');
  showProblem(error.message);
});
