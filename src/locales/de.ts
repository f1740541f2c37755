import type { Locale } from './locale.ts';

/** German, addressing the reader as “Sie”. Model-written; not reviewed by a native speaker. */
export const de: Locale = {
  lang: 'de',
  dir: 'ltr',
  strings: {
    transcript: 'Unterhaltung',
    you: 'Sie',
    assistant: 'Assistent',
    loading: 'Unterhaltung wird geladen…',
    details: 'Details',
    unreadableMessage: 'Diese Nachricht konnte nicht gelesen werden.',
    unsupportedPart: 'Ein Teil dieser Nachricht kann hier nicht angezeigt werden.',
    unavailable: 'Diese Unterhaltung konnte nicht geladen werden.',
    greeting: 'Wie kann ich helfen?',
    suggestions: 'Vorschläge',
    jump: 'Zur neuesten Nachricht',
    reasoning: 'Gedankengang',
    sources: 'Quellen',
    image: 'Bild',
    file: 'Datei',

    copy: 'Antwort kopieren',
    copied: 'Kopiert',
    copyFailed: 'Kopieren nicht möglich',
    'feedback.up': 'Gute Antwort',
    'feedback.down': 'Schlechte Antwort',
    'feedback.failed': 'Wir können nicht bestätigen, dass Ihre Bewertung gespeichert wurde.',

    'markdown.copyCode': 'Code kopieren',
    'markdown.code': 'Code',
    'markdown.table': 'Tabelle',
    'markdown.loadImage': 'Bild von {host} laden',
    'markdown.taskDone': 'Erledigt',
    'markdown.taskOpen': 'Nicht erledigt',

    'announce.reply': 'Assistent: {text}',
    'announce.long-reply': 'Assistent: {text}… Der Rest steht in der Unterhaltung.',
    'announce.completed': 'Die Antwort ist vollständig.',
    'announce.online': 'Wieder verbunden.',

    message: 'Nachricht',
    placeholder: 'Nachricht schreiben…',
    send: 'Senden',

    'held.empty': 'Schreiben Sie zuerst eine Nachricht.',
    'held.too-long': 'Diese Nachricht überschreitet das Limit von {limit} Zeichen.',
    'held.starting': 'Der Chat wird gestartet.',
    'held.turn-open': 'Sie können dies senden, sobald Ihre letzte Nachricht abgeschlossen ist.',
    'held.turn-unknown': 'Entscheiden Sie zuerst, was mit Ihrer letzten Nachricht geschehen soll.',
    'held.conversation-active': 'Sie können dies senden, sobald der Assistent fertig ist.',
    'held.other-tab': 'Ein anderer Tab sendet gerade eine Nachricht.',
    'held.turn-changed':
      'Zu dieser Nachricht gibt es einen neuen Stand, daher wurde sie nicht erneut gesendet.',
    'held.no-contact': 'Wir können den Assistenten weiterhin nicht erreichen.',

    'activity.working': 'Der Assistent arbeitet…',
    'activity.other': 'Der Assistent bearbeitet eine andere Nachricht.',

    'status.sending': 'Wird gesendet…',
    'status.accepted': 'Gesendet. Warten, bis der Assistent beginnt…',
    'status.queued': 'Wartet auf das Ende der laufenden Antwort.',
    'status.running': 'Wird beantwortet…',
    'status.needs-action': 'Wartet auf den Abschluss eines Schritts.',
    'status.failed': 'Der Assistent konnte nicht antworten.',
    'status.cancelled': 'Der Assistent wurde gestoppt, bevor er fertig war.',
    'status.timed-out': 'Der Assistent hat das Zeitlimit überschritten.',
    'status.not-sent': 'Nicht gesendet: {cause}',
    'status.sent-again': 'Sie haben die Nachricht erneut gesendet.',

    'checking.no-response': 'Wir prüfen, ob Ihre Nachricht angekommen ist…',
    'checking.not-in-history': 'Wir prüfen, ob Ihre Nachricht in der Unterhaltung steht…',
    'checking.delivered': 'Ihre Nachricht ist angekommen. Wir prüfen, was daraus geworden ist…',
    'checking.reply-shown': 'Wir prüfen, ob diese Antwort vollständig ist…',
    'checking.no-contact': 'Wir versuchen, die Verbindung wiederherzustellen, um Ihre Nachricht zu prüfen…',

    'unknown.no-response': 'Wir wissen nicht, ob Ihre Nachricht angekommen ist.',
    'unknown.not-in-history':
      'Ihre Nachricht wurde empfangen, steht aber nicht in der Unterhaltung. Wir wissen nicht, ob sie beantwortet wird.',
    'unknown.delivered': 'Ihre Nachricht ist angekommen, aber wir wissen nicht, was daraus geworden ist.',
    'unknown.reply-shown': 'Wir können nicht bestätigen, dass diese Antwort vollständig ist.',
    'unknown.no-contact':
      'Die Verbindung ist abgebrochen, daher wissen wir nicht, was aus Ihrer Nachricht geworden ist.',
    'unknown.followed': 'Antwort erhalten; ihr endgültiger Status ist nicht mehr verfügbar.',

    'reply.cut-off': 'Diese Antwort wurde abgeschnitten.',
    'reply.filtered': 'Diese Antwort wurde von einem Inhaltsfilter gestoppt.',
    'reply.interrupted': 'Diese Antwort wurde unterbrochen.',
    'reply.no-reply': 'Der Assistent ist fertig, hat aber nicht geantwortet.',

    'cause.offline': 'Sie sind offline.',
    'cause.unreachable': 'Wir konnten den Chatdienst nicht erreichen.',
    'cause.server-error': 'Der Chatdienst hat ein Problem.',
    'cause.bad-response':
      'Die Antwort des Chatdienstes war nicht lesbar. Möglicherweise ist seine Adresse falsch.',
    'cause.interrupted': 'Der Chat wurde vor dem Senden geschlossen.',
    'cause.denied': 'Der Chatdienst hat Ihre Anmeldung oder den Schlüssel dieser Website nicht akzeptiert.',
    'cause.not-found': 'Diese Unterhaltung wurde nicht gefunden.',
    'cause.wrong-address': 'Unter der Adresse, die diese Website verwendet, gibt es keinen Chatdienst.',
    'cause.rate-limited': 'Es gab zu viele Anfragen. Warten Sie einen Moment.',
    'cause.busy': 'Der Assistent war mit einer anderen Nachricht beschäftigt.',
    'cause.too-large': 'Die Nachricht ist zu groß für den Chatdienst.',
    'cause.rejected': 'Der Chatdienst hat die Anfrage abgelehnt.',
    'cause.misconfigured': 'Dieser Chat ist nicht richtig eingerichtet.',

    'contact.lost': 'Verbindung wird neu aufgebaut: {cause}',
    'contact.denied': 'Nicht verfügbar: {cause}',

    'action.check-again': 'Erneut prüfen',
    'action.send-again': 'Erneut senden',
    'action.dismiss': 'Trotzdem fortfahren',
    'action.edit': 'Bearbeiten',
    'action.retry': 'Jetzt versuchen',
    'action.new-conversation': 'Neue Unterhaltung',
    mayDuplicate: 'Beim erneuten Senden kann die Nachricht doppelt ankommen.',
    noNews: 'Gerade geprüft. Es hat sich nichts geändert.',
  },
};
