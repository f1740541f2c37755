import { install } from './install.js';

install('demo/langgraph', 'the LangGraph server');
