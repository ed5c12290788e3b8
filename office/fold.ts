import { IDLE_SETTLES_MS } from './clock.ts';
import type { OfficeEvent, Presence } from './events.ts';
import { type Agent, combineTokens, newAgent, type Office, type Turn } from './state.ts';
import type { Act } from './words.ts';

const RECENT_ACTS = 8;
/** Far above any real batch of parallel calls. It bounds a log whose results are missing. */
const MAX_OPEN_CALLS = 256;

type EventOf<Type extends OfficeEvent['type']> = Extract<OfficeEvent, { type: Type }>;

/** Takes a batch, so that the map of agents is copied once for all of it. */
export function fold(office: Office, events: readonly OfficeEvent[]): Office {
  if (events.length === 0) return office;
  const agents = new Map(office);
  for (const event of events) {
    if (event.type === 'forgotten') agents.delete(event.agent);
    else agents.set(event.agent, step(agents.get(event.agent) ?? newAgent(event.agent), event));
  }
  return agents;
}

function step(agent: Agent, event: Exclude<OfficeEvent, { type: 'forgotten' }>): Agent {
  const { atMs } = event;
  switch (event.type) {
    case 'described':
      return { ...agent, profile: { ...agent.profile, ...event.profile } };
    case 'launched':
      return { ...agent, profile: { ...event.profile, ...agent.profile }, launchedAtMs: agent.launchedAtMs ?? atMs };
    case 'released':
      return release(agent, event);
    case 'observed':
      return observe(agent, event.presence);
    case 'promptsSeen':
      return seePrompts(agent, event);
    case 'slept':
      return extendLimits(agent, event);
    case 'marked':
      return { ...agent, marks: event.marks };
    case 'noticed':
      return { ...agent, notices: event.notices };
    case 'turnStarted':
      return active(startTurn(agent, event), atMs);
    case 'prompted':
      return active({ ...changeOpenTurn(agent, { isRequest: true }), asked: undefined }, atMs);
    case 'turnPaused':
      if (agent.openCalls.length > 0) return active(agent, atMs);
      return active(changeOpenTurn(agent, { paused: { atMs, replyKey: event.replyKey } }), atMs);
    case 'turnEnded': {
      const { type, id, agent: _, ...end } = event;
      return active(endTurn(agent, end), atMs);
    }
    case 'turnSettled':
      return settleTurn(agent, event);
    case 'callStarted':
      return active(startCall(agent, event), atMs);
    case 'callEnded':
      return active(endCall(agent, event), atMs);
    case 'acted':
      return active(recordAct(agent, event), atMs);
    case 'asked':
      return { ...agent, asked: agent.asked ?? { atMs, callId: event.callId } };
    case 'staged':
      return agent;
    case 'planned':
      return { ...agent, plan: event.plan };
    case 'taskChanged': {
      const createdAtMs = agent.tasks.get(event.taskId)?.createdAtMs ?? atMs;
      const task = { status: event.status, createdAtMs, changedAtMs: atMs };
      return { ...agent, tasks: new Map(agent.tasks).set(event.taskId, task) };
    }
    case 'tokensSpent':
      return active({ ...agent, tokens: combineTokens(agent.tokens, event.tokens, (a, b) => a + b) }, atMs);
    case 'messaged':
      return { ...agent, messages: [...agent.messages, { id: event.id ?? `${agent.id}:${atMs}`, to: event.to, atMs }] };
  }
}

function active(agent: Agent, atMs: number): Agent {
  return atMs > agent.lastActiveAtMs ? { ...agent, lastActiveAtMs: atMs } : agent;
}

function openTurn(agent: Agent): Turn | undefined {
  const turn = agent.turns.at(-1);
  return turn?.end ? undefined : turn;
}

function changeOpenTurn(agent: Agent, change: Partial<Turn>): Agent {
  const turn = openTurn(agent);
  return turn ? { ...agent, turns: agent.turns.with(-1, { ...turn, ...change }) } : agent;
}

function endTurn(agent: Agent, end: Turn['end']): Agent {
  return { ...changeOpenTurn(agent, { end }), openCalls: [], asked: undefined };
}

function startTurn(agent: Agent, { turnId, atMs, isRequest, followUp }: EventOf<'turnStarted'>): Agent {
  const unended = openTurn(agent);
  if (unended?.id === turnId) return changeOpenTurn(agent, { startedAtMs: atMs });
  const ended = endTurn(
    agent,
    unended?.paused
      ? { ...unended.paused, outcome: 'finished' }
      : { atMs: agent.lastActiveAtMs, outcome: 'interrupted' },
  );
  return { ...ended, turns: [...ended.turns, { id: turnId, startedAtMs: atMs, isRequest, followUp }] };
}

function settleTurn(agent: Agent, { atMs, membersPending }: EventOf<'turnSettled'>): Agent {
  const turn = agent.turns.at(-1);
  if (!turn) return agent;
  const end = turn.end ?? { atMs, ...turn.paused, outcome: 'finished' };
  return { ...agent, openCalls: [], turns: agent.turns.with(-1, { ...turn, end: { ...end, membersPending } }) };
}

function recordAct(agent: Agent, { act, tool, atMs }: { act: Act; tool?: string; atMs: number }): Agent {
  const resumed = openTurn(agent)?.paused ? changeOpenTurn(agent, { paused: undefined }) : agent;
  // Thinking is what shows when nothing else does, so it never displaces a tool.
  if (act === 'think' && !tool) return resumed;
  return { ...resumed, recentActs: [...agent.recentActs.slice(1 - RECENT_ACTS), { act, tool, atMs }] };
}

function startCall(agent: Agent, event: EventOf<'callStarted'>): Agent {
  const { type, id, agent: _, ...call } = event;
  return { ...recordAct(agent, call), openCalls: [...agent.openCalls.slice(1 - MAX_OPEN_CALLS), call] };
}

function endCall(agent: Agent, { callId, atMs }: EventOf<'callEnded'>): Agent {
  const position = agent.openCalls.findIndex((call) => call.callId === callId);
  // Reading can begin in mid-log, so a result may answer a call that we never saw.
  if (position < 0) return agent;
  const queueMovedAtMs = position === 0 ? atMs : agent.queueMovedAtMs;
  return { ...agent, openCalls: agent.openCalls.toSpliced(position, 1), queueMovedAtMs };
}

function extendLimits(agent: Agent, { fromMs, atMs }: EventOf<'slept'>): Agent {
  const openCalls = agent.openCalls.map((call) => {
    const sinceMs = Math.max(call.atMs, agent.queueMovedAtMs);
    const wasOverdue = sinceMs + (call.limitMs ?? 0) <= fromMs;
    // The sleep began at some time after `fromMs`, so a call belongs before it if it is nearer to that end.
    const beganAfter = atMs - sinceMs < sinceMs - fromMs;
    return call.limitMs === undefined || wasOverdue || beganAfter
      ? call
      : { ...call, limitMs: call.limitMs + atMs - fromMs };
  });
  return { ...agent, openCalls };
}

function release(agent: Agent, { atMs, delivered }: EventOf<'released'>): Agent {
  // Several files tell of one end, in any order. Word of a delivery says the most.
  const earlier = agent.released;
  const keepsEarlier = earlier && (earlier.delivered === delivered ? earlier.atMs >= atMs : earlier.delivered);
  return keepsEarlier ? agent : { ...agent, released: { atMs, delivered } };
}

function seePrompts(agent: Agent, { prompts, atMs }: EventOf<'promptsSeen'>): Agent {
  const oneLeft = agent.prompts.some(({ id }) => !prompts.some((prompt) => prompt.id === id));
  const approvals = prompts.flatMap((prompt) => (prompt.approved ? [prompt.atMs] : []));
  return { ...agent, prompts, answeredAtMs: Math.max(agent.answeredAtMs, oneLeft ? atMs : 0, ...approvals) };
}

function observe(agent: Agent, presence: Presence): Agent {
  const earlier = agent.presence?.status;
  const wasIdle = earlier?.is === 'idle' && (presence.status?.sinceMs ?? Infinity) >= earlier.sinceMs + IDLE_SETTLES_MS;
  const stoppedAtMs = Math.max(
    agent.stoppedAtMs,
    wasIdle ? earlier.sinceMs : 0,
    // A turn once seen without its process stays dead when the session is opened again.
    presence.liveness === 'gone' ? agent.lastActiveAtMs + 1 : 0,
  );
  return { ...agent, presence: { room: agent.presence?.room, ...presence }, stoppedAtMs };
}
