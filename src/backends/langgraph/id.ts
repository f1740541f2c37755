// This module imports nothing, so that the widget's loader can find stored records without loading the backend.

/** The id under which an assistant's records are stored. `baseUrl` has no trailing slash. */
export const langGraphId = (baseUrl: string, assistantId: string) => `langgraph:${baseUrl}#${assistantId}`;

/** The ids that earlier releases used, which all the assistants of a server shared. */
export const formerLangGraphIds = (baseUrl: string) => [`langgraph:${baseUrl}`];
