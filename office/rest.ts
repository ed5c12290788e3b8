import type { Agent, Office } from './state.ts';

const NONE: readonly never[] = [];

/** A value built by spreading has a shape of its own in V8, and its ids are ropes. A parsed one has neither. */
function lean<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function leanList<Item>(list: readonly Item[]): readonly Item[] {
  return list.length > 0 ? lean(list) : NONE;
}

/** These agents' sessions are long over. They lose only their last acts, and take far less memory. */
export function withAtRest(office: Office, ids: readonly string[]): Office {
  const agents = new Map(office);
  for (const id of ids) {
    const agent = office.get(id);
    if (!agent) continue;
    const { profile, turns, openCalls, prompts, messages } = agent;
    const rested: Agent = {
      ...agent,
      profile: lean(profile),
      turns: leanList(turns),
      openCalls: leanList(openCalls),
      prompts: leanList(prompts),
      messages: leanList(messages),
      recentActs: NONE,
    };
    agents.set(id, rested);
  }
  return agents;
}
