/** Each has a page in `kits/`. A `slow` one takes many seconds to open 10,000 messages. */
export const KITS = {
  turnwise: { title: 'Turnwise, whole history' },
  'turnwise-handler': { title: 'Turnwise, through the handler' },
  'assistant-ui': { title: 'assistant-ui', peer: true, slow: true },
  'assistant-ui-virtual': { title: 'assistant-ui, virtualised', peer: true },
  'ai-sdk': { title: 'AI SDK with streamdown', peer: true, slow: true },
  'deep-chat': { title: 'deep-chat', peer: true, slow: true },
  react: { title: 'Bare React text box' },
};

/** The size at which everything but opening is measured. */
export const LONG = 10_000;
