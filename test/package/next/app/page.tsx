import { en } from 'turnwise/locales/en';
import { SupportChat } from './support-chat';

export default function Page() {
  return (
    <div id="root" style={{ height: 500 }}>
      <SupportChat locale={en} />
    </div>
  );
}
