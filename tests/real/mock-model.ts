import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { SECRET } from '../support/logs.ts';

export const ANSWER = `All done ${SECRET}`;
const TITLE = JSON.stringify({ title: 'Tidy the billing page' });
const USAGE = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

/** A reply as the events of Anthropic's Messages API. */
function messagesEvents({ model }, { tool, input, text }) {
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, content: [], usage: USAGE };
  const block = tool ? { type: 'tool_use', id: newId('toolu'), name: tool, input: {} } : { type: 'text', text: '' };
  const delta = tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: USAGE },
    { type: 'message_stop' },
  ];
}

/** A reply as the events of OpenAI's Responses API. */
function responsesEvents(_request, { tool, namespace, input, text }) {
  const call = { call_id: newId('call'), name: tool, namespace };
  let item = { type: 'message', role: 'assistant', phase: 'final_answer', content: [{ type: 'output_text', text }] };
  if (typeof input === 'string') item = { type: 'custom_tool_call', ...call, input };
  else if (tool) item = { type: 'function_call', ...call, arguments: JSON.stringify(input) };
  const id = newId('resp');
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: { id: newId('item'), ...item } },
    { type: 'response.completed', response: { id, usage: USAGE } },
  ];
}

const APIS = { '/v1/messages': messagesEvents, '/v1/responses': responsesEvents };

/** A model on loopback that makes the calls it is told to, and then answers. */
export async function startMockModel() {
  const scripts = new Map();
  let verdict;

  function replyTo(request) {
    const wantsJson = request.text?.format ?? request.output_config?.format;
    if (verdict && wantsJson?.schema?.properties?.outcome) return verdict;
    if (wantsJson) return { text: TITLE };
    // The model's own messages hold the prompts that it gave to its members.
    const key = JSON.stringify(request.messages?.filter(({ role }) => role !== 'assistant') ?? request.input)
      .match(/JOB\d+X/g)
      ?.at(-1);
    return scripts.get(key)?.shift() ?? { text: ANSWER };
  }

  const server = createServer(async (request, response) => {
    const eventsOf = request.method === 'POST' && APIS[request.url.split('?')[0]];
    if (!eventsOf) return response.writeHead(404).end();
    const body = await json(request);
    const events = eventsOf(body, await replyTo(body));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The prompt that makes the model reply with `replies`, one after another. */
    promptFor(...replies) {
      const key = `JOB${scripts.size}X`;
      scripts.set(key, replies);
      return `Please do ${key} ${SECRET}`;
    },
    /** Codex's guardian gets no answer until `allow` is called. */
    holdVerdict() {
      let give;
      verdict = new Promise((resolve) => {
        give = resolve;
      });
      return { allow: () => give({ text: JSON.stringify({ outcome: 'allow' }) }) };
    },
    close: () => server.close().closeAllConnections(),
  };
}
