import { useState } from 'react';

const MODES = ['async', 'sync'] as const;
const POLICIES = ['reject', 'interrupt', 'queue', 'ignore'] as const;
const POLICY_HINTS = {
  reject: 'One message at a time: Send waits for the reply.',
  interrupt: 'A message sent during a reply stops that reply.',
  queue:
    'A message sent during a reply waits its turn. The server names no run for it, so the chat shows the replies but cannot confirm that they are finished.',
  ignore: 'The server would drop a message sent during a reply, so Send waits.',
};
/** Shorter than the kit's default, so that a visitor soon sees the end of the wait. */
const PATIENCE_MS = 8_000;

function readSettings() {
  const query = new URLSearchParams(location.search);
  const patienceMs = Number(query.get('patienceMs'));
  return {
    mode: MODES.find((mode) => mode === query.get('mode')) ?? 'async',
    policy: POLICIES.find((policy) => policy === query.get('policy')) ?? 'reject',
    patienceMs: patienceMs > 0 ? patienceMs : PATIENCE_MS,
    // Shortens the scripts and the time between reads.
    speed: Math.max(1, Number(query.get('speed')) || 1),
  };
}

/** The settings live in the page's address, so they survive a reload. */
export function useSettings() {
  const [settings, setSettings] = useState(readSettings);
  function change(name: keyof typeof settings, value: string) {
    const url = new URL(location.href);
    url.searchParams.set(name, value);
    history.replaceState(null, '', url);
    setSettings(readSettings());
  }
  return { ...settings, change };
}

export function Switches({ settings }: { settings: ReturnType<typeof useSettings> }) {
  const switches = [
    { name: 'mode', title: 'Send mode', values: MODES },
    { name: 'policy', title: 'Interrupt policy', values: POLICIES },
  ] as const;
  return (
    <section className="card" aria-labelledby="settings">
      <h2 id="settings">
        Settings <small>apply from your next send</small>
      </h2>
      <div className="switches">
        {switches.map(({ name, title, values }) => (
          <fieldset key={name}>
            <legend>{title}</legend>
            <div className="segments">
              {values.map((value) => (
                <label key={value}>
                  <input
                    type="radio"
                    name={name}
                    checked={settings[name] === value}
                    onChange={() => settings.change(name, value)}
                  />
                  {value}
                </label>
              ))}
            </div>
          </fieldset>
        ))}
      </div>
      <p className="hint">{POLICY_HINTS[settings.policy]} Try it with “Take 20 seconds”.</p>
    </section>
  );
}
