// Queues the board's actions, as only one is sent at a time and walls can be drawn faster than that.
let last = Promise.resolve(true);

/** @param {Board} board @param {Values} fields */
export const queueAction = (board, fields) => {
  const map = board.getMap().id;
  last = last.then(() => board.act({ map, ...fields }));
  return last;
};

/**
 * Write the query of a dialog about this map.
 * @param {Board} board @param {Record<string, string | undefined>} fields
 */
export const makeMapQuery = (board, fields) => new URLSearchParams({ map: board.getMap().id, ...fields });
