import { version } from 'react';
import { renderToString } from 'react-dom/server';
import { page, PAGES } from './pages.tsx';

const fetch = (url) => console.error(`The server made a request to ${url}.`);
const html = Object.fromEntries(Object.keys(PAGES).map((name) => [name, renderToString(page(name, fetch))]));
console.log(JSON.stringify({ version, html }));
