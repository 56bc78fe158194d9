import { receive, send } from "../channel.mjs";

/**
 * Puts a question to assay and waits for the answer, since a reporter's callbacks are synchronous.
 * @param {object} question
 * @returns {any}
 */
export function ask(question) {
  send({ Ask: question });
  return receive().message;
}
