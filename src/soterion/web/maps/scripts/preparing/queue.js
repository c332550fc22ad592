// Queues the board's actions, as only one is sent at a time and walls can be drawn faster than that.
let last = Promise.resolve(true);

/** @param {Board} board @param {Values} fields */
export const queueAction = (board, fields) => {
  const map = board.getMap().id;
  last = last.then(() => board.act({ map, ...fields }));
  return last;
};
