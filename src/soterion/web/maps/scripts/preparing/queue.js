// The board sends one action at a time, and walls can be drawn faster than that.
let last = Promise.resolve();

export const inTurn = (board, fields) => {
  const map = board.state.map.id;
  last = last.then(() => board.act({ map, ...fields }));
  return last;
};
