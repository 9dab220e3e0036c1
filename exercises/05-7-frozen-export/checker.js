const TURNS = 'the loop never goes more than 50 ms without a turn';
const LINES = 'the export has every line, in order, or else rejects';

module.exports = (rig) => {
  const { check, exported, block, turn, choose } = rig;
  const { start, settle, tell, must } = rig;
  const times = (count, ms) => Array.from({ length: count }, () => ms);

  async function exportRows(costs, badRow) {
    const rows = costs.map((_, i) => i + 1);
    const text = rows.map((row) => `row ${row}`).join('\n');
    let busyTurn = turn();
    let spent = [];
    const format = (row) => {
      if (row === badRow) {
        tell(`row ${row} cannot be formatted`);
        throw new Error('a bad row');
      }
      if (turn() !== busyTurn) spent = [];
      busyTurn = turn();
      const cost = costs[row - 1] ?? 0;
      block(cost);
      spent.push(cost);
      const busy = spent.reduce((sum, ms) => sum + ms);
      if (busy > 50) {
        tell('a health check arrives');
        tell(`${spent.length} rows are formatted in one turn`);
        tell(`the last of them takes ${cost} ms`);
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
    must(
      badRow ? task.error?.message === 'a bad row' : task.value === text,
      LINES,
      badRow ? 'it does not reject with that error' : 'its text is wrong',
    );
  }

  check('120 rows take 1 ms each', () => exportRows(times(120, 1)));
  check('8 rows take 20 ms each', () => exportRows(times(8, 20)));
  check('some rows take 1 ms each, and then three take 20', () =>
    exportRows([...times(choose(50), 1), ...times(3, 20)]),
  );
  check('the third row is bad', () => exportRows(times(5, 1), 3));
  check('there are no rows', () => exportRows([]));
};
