import { load, onPort } from './start-demo.js';

const { TRAVILA_API_KEY, TRAVILA_BASE_URL } = process.env;
const service = { apiKey: TRAVILA_API_KEY?.trim(), baseUrl: TRAVILA_BASE_URL || undefined };
const { startDemo } = await load('demo/server.ts');
const { url, shopAgent } = await onPort('npm start', (port) => startDemo({ port, service }));
console.log(`Turnwise demo: ${url}\nShop with the widget: ${url}/shop/ (${shopAgent})`);
