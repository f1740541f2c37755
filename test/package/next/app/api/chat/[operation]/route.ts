import { chat } from '../../../../chat-handler';

export { chat as POST, chat as OPTIONS };
