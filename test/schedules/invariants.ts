import assert from 'node:assert/strict';
import { CONTEXT } from './host.ts';

export const OUTCOMES = ['completed', 'incomplete', 'failed', 'cancelled', 'timed-out'];
export const textOf = (message) => message?.parts.map((part) => part.text).join('');

/** The simulator's records of a turn: two if the browser repeated the request. */
export const truthOf = (sim, turn) => sim.sends.filter((send) => send.turnId === turn.id);
export const told = (turn, truth) => `${JSON.stringify(turn)}\nThe server has ${JSON.stringify(truth)}`;

/** Holds for everything that any tab shows, at any moment. */
export function checkShown(sim, { turns, exchanges }) {
  for (const turn of turns) {
    const truth = truthOf(sim, turn);
    const some = (test, problem) => truth.some(test) || assert.fail(`${problem}: ${told(turn, truth)}`);
    if (OUTCOMES.includes(turn.status)) some((send) => send.outcome === turn.status, 'Wrong outcome');
    if (turn.status === 'running') some((send) => turn.runIds.includes(send.runId), 'Wrong run');
    if (['delivered', 'reply-shown', 'superseded', 'followed'].includes(turn.reason)) {
      some((send) => send.questionId || send.runId, 'Wrongly called delivered');
    }
    if (turn.status === 'not-sent' && truth.some((send) => !['lost', 'refused'].includes(send.outcome))) {
      assert.fail(`Wrongly called not sent: ${told(turn, truth)}`);
    }
  }

  for (const { question } of exchanges)
    assert.ok(!textOf(question)?.includes(CONTEXT), 'Context is in a bubble');

  const drawn = exchanges.flatMap(({ question, replies }) =>
    [question, ...replies].flatMap((m) => m?.id ?? []),
  );
  assert.equal(new Set(drawn).size, drawn.length, 'A message is drawn twice');
  const owners = exchanges.flatMap(({ turn }) => turn?.id ?? []);
  assert.equal(new Set(owners).size, owners.length, 'A turn is drawn twice');
  const runs = turns.flatMap((turn) => turn.runIds);
  assert.equal(new Set(runs).size, runs.length, 'A run is owned by two turns');

  for (const { turn } of exchanges.filter((exchange) => exchange.pending)) {
    const stored = truthOf(sim, turn).map((send) => send.questionId);
    const twin = exchanges.find(
      (other) => !other.turn && other.question && stored.includes(other.question.id),
    );
    if (twin) assert.fail(`A question is drawn both pending and stored: ${told(turn, truthOf(sim, turn))}`);
  }
}

/** Holds once the server is quiet and every wait has run out. `asked` has the text of each turn the person made. */
export function checkEnd(sim, { turns, exchanges }, { asked, files, takenBack, calm }) {
  const requests = sim.requests.filter(({ operation }) => operation.startsWith('send-message'));
  const ids = requests.map(({ headers }) => headers['idempotency-key']);
  assert.equal(new Set(ids).size, ids.length, 'A turn was sent twice');
  for (const id of ids) assert.ok(asked.has(id), 'A send was made that nobody asked for');

  for (const { headers, body } of requests) {
    const id = headers['idempotency-key'];
    const parts = body.userMessage.content;
    const has = (start) => parts.some(({ content }) => content.startsWith(start));
    assert.ok(has(`<turnwise-context>\n${CONTEXT}`), 'A question went without its context');
    const turn = turns.find((each) => each.id === id);
    for (const { name, omitted } of files.get(id)) {
      const carried =
        has(`<turnwise-file name="${name}">\nContents`) || parts.some(({ content }) => content === name);
      const marked =
        omitted &&
        has(`<turnwise-missing-file name="${name}">`) &&
        (!turn || turn.omittedFiles?.includes(name));
      assert.ok(carried || marked, `A file was dropped silently: ${name}`);
    }
  }

  if (calm) {
    const calls = sim
      .conversations()
      .flatMap((key) => sim.inspect(key).messages.flatMap((m) => m.toolCalls ?? []));
    const left = calls.find(
      ({ name, status }) => ['slow', 'stuck', 'throwing'].includes(name) && status.endsWith('PENDING'),
    );
    assert.ok(!left, `A run was left waiting for ${left?.name}`);
  }

  const questions = turns.flatMap((turn) => turn.question?.id ?? []);
  assert.equal(new Set(questions).size, questions.length, 'A question is owned by two turns');

  for (const [id, text] of asked) {
    const shown = exchanges.some(
      ({ turn, question }) => turn?.id === id && textOf(question)?.trim() === text.trim(),
    );
    const stored = truthOf(sim, { id }).some((send) => send.questionId);
    assert.ok(shown || stored || takenBack.has(id), `Submitted text is lost: ${JSON.stringify(text)}`);
  }

  for (const turn of turns) {
    const truth = truthOf(sim, turn);
    assert.ok(
      [...OUTCOMES, 'not-sent', 'unknown'].includes(turn.status),
      `Never settled: ${told(turn, truth)}`,
    );
    if (calm && truth.some((send) => send.outcome === 'completed')) {
      assert.equal(turn.status, 'completed', `A calm completion went unseen: ${told(turn, truth)}`);
    }
  }
}
