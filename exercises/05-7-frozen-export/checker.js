const TURNS = 'the loop never goes more than 50 ms without a turn';
const LINES = 'the export has every line, in order, or else rejects';

module.exports = (rig) => {
  const { check, exported, block, turn, start, settle, tell, must } = rig;

  async function exportRows(count, cost, badRow) {
    const rows = Array.from({ length: count }, (_, i) => i + 1);
    const text = rows.map((row) => `row ${row}`).join('\n');
    let busyTurn = turn();
    let busy = 0;
    const format = (row) => {
      if (row === badRow) {
        tell(`row ${row} cannot be formatted`);
        throw new Error('a bad row');
      }
      if (turn() !== busyTurn) busy = 0;
      busyTurn = turn();
      block(cost);
      busy += cost;
      if (busy > 50) {
        tell('a health check arrives');
        tell(`${busy / cost} rows are formatted in one turn`);
        must(
          false,
          TURNS,
          `the health check is still waiting after ${busy} ms`,
        );
      }
      return `row ${row}`;
    };

    tell('the export begins');
    const task = start('the export', () =>
      exported('exportRows')(rows, format),
    );
    await settle();
    if (badRow) must(task.failed, LINES, 'it does not reject');
    else must(task.value === text, LINES, 'its text is wrong');
  }

  check('120 rows take 1 ms each', () => exportRows(120, 1));
  check('8 rows take 20 ms each', () => exportRows(8, 20));
  check('the third row is bad', () => exportRows(5, 1, 3));
};
