import './page.css';
import { render } from './peer.js';
import { TextBox } from './text-box.jsx';

render(
  <div className="chat">
    <div className="scroller" />
    <TextBox />
  </div>,
);
