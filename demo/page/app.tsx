import { ChatProvider } from 'turnwise';
import { travila } from 'turnwise/travila';
import { ChatCard } from './chat-card.tsx';
import { FaultButtons } from './fault-buttons.tsx';
import { Switches, useSettings } from './settings.tsx';
import { TruthPanel } from './truth-panel.tsx';
import { useSandbox } from './use-sandbox.ts';

export function App() {
  const { sandbox, unreachable, command } = useSandbox();
  const settings = useSettings();
  return (
    <div className="page">
      <header className="masthead">
        <h1>Turnwise</h1>
        <p>A chat that says only what it knows. Break the connection and see.</p>
        {unreachable && <p role="alert">The demo server is not answering. Is npm start still running?</p>}
      </header>
      {sandbox && (
        <ChatProvider
          backend={travila({ baseUrl: `${sandbox.address}/chat`, mode: settings.mode })}
          policy={settings.policy}
          sendWhileBusy={settings.policy === 'interrupt' || settings.policy === 'queue'}
          patienceMs={settings.patienceMs}
          // Often enough to notice another client's send while it is being answered.
          polling={{ idleMs: 2_000 }}
        >
          <main>
            <ChatCard />
            <div className="side">
              <FaultButtons armed={sandbox.armed} command={command} />
              <TruthPanel sends={sandbox.sends} />
              <Switches settings={settings} />
            </div>
          </main>
        </ChatProvider>
      )}
    </div>
  );
}
