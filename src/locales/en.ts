import type { Locale } from './locale.ts';

/** Every string that the kit shows. `{name}` is filled in when it is shown. */
export const strings = {
  transcript: 'Conversation',
  you: 'You',
  assistant: 'Assistant',
  loading: 'Loading the conversation…',
  details: 'Details',
  unreadableMessage: "This message couldn't be read.",
  unsupportedPart: "Part of this message can't be shown here.",

  message: 'Message',
  placeholder: 'Write a message…',
  send: 'Send',

  'held.empty': 'Write a message first.',
  'held.too-long': 'This message is over the limit of {limit} characters.',
  'held.starting': 'The chat is starting.',
  'held.turn-open': 'You can send this once your last message is settled.',
  'held.turn-unknown': 'Choose what to do about your last message first.',
  'held.conversation-active': 'You can send this once the assistant has finished.',
  'held.other-tab': 'Another tab is sending a message.',
  'held.turn-changed': 'There is news of this message, so it was not sent again.',
  'held.no-contact': "We still can't reach the assistant.",

  'activity.working': 'The assistant is working…',
  'activity.other': 'The assistant is working on another message.',

  'status.sending': 'Sending…',
  'status.accepted': 'Sent. Waiting for the assistant to start…',
  'status.queued': 'Waiting for the current reply to finish.',
  'status.running': 'Being answered…',
  'status.needs-action': 'Waiting for a step to be completed.',
  'status.failed': "The assistant couldn't answer.",
  'status.cancelled': 'The assistant was stopped before it finished.',
  'status.timed-out': 'The assistant ran out of time.',
  'status.not-sent': 'Not sent: {cause}',
  'status.sent-again': 'You sent it again.',

  'checking.no-response': 'Checking whether your message arrived…',
  'checking.not-in-history': 'Checking whether your message is in the conversation…',
  'checking.delivered': 'Your message arrived. Checking what became of it…',
  'checking.reply-shown': 'Checking whether this reply is finished…',
  'checking.no-contact': 'Trying to reconnect, to check on your message…',

  'unknown.no-response': "We can't tell whether your message arrived.",
  'unknown.not-in-history':
    "Your message was received, but it isn't in the conversation. We can't tell whether it will be answered.",
  'unknown.delivered': "Your message arrived, but we can't tell what became of it.",
  'unknown.reply-shown': "We can't confirm that this reply is finished.",
  'unknown.no-contact': "We lost contact, so we can't tell what became of your message.",
  'unknown.followed': 'Reply received; its final status is no longer available.',

  'reply.cut-off': 'This reply was cut off.',
  'reply.filtered': 'This reply was stopped by a content filter.',
  'reply.interrupted': 'This reply was interrupted.',
  'reply.no-reply': 'The assistant finished without replying.',

  'cause.offline': 'you are offline.',
  'cause.unreachable': "we couldn't reach the chat service.",
  'cause.server-error': 'the chat service has a problem.',
  'cause.bad-response': "the chat service's answer couldn't be read. Its address may be wrong.",
  'cause.interrupted': 'the chat was closed before it left.',
  'cause.denied': "the chat service didn't accept your sign-in or this site's key.",
  'cause.not-found': "this conversation wasn't found.",
  'cause.wrong-address': 'there is no chat service at the address this site uses.',
  'cause.rate-limited': 'there have been too many requests. Wait a moment.',
  'cause.busy': 'the assistant was busy with another message.',
  'cause.too-large': 'it is too large for the chat service.',
  'cause.rejected': 'the chat service refused it.',
  'cause.misconfigured': "this chat isn't set up correctly.",

  'contact.lost': 'Reconnecting: {cause}',
  'contact.denied': 'Unavailable: {cause}',

  'action.check-again': 'Check again',
  'action.send-again': 'Send again',
  'action.dismiss': 'Continue anyway',
  'action.edit': 'Edit',
  'action.retry': 'Try now',
  'action.new-conversation': 'New conversation',
  mayDuplicate: 'Sending again may send it twice.',
  noNews: 'Checked just now. Nothing has changed.',
};

/** English, the default. */
export const en: Locale = { lang: 'en', dir: 'ltr', strings };
