// For answers of any length, which are read and written a chunk at a time.

/** Every row, in order of id. `read` takes the id after which to go on. */
export async function* chunksById<Row extends { id: number | bigint }>(
  read: (after: number) => Promise<Row[]>,
) {
  for (let rows = await read(0); rows.length > 0; rows = await read(Number(rows.at(-1)!.id))) yield rows;
}

export async function* mapChunks<Row, Item>(chunks: AsyncIterable<Row[]>, map: (row: Row) => Item) {
  for await (const rows of chunks) yield rows.map(map);
}

/** The pieces of one JSON array. */
export async function* jsonPieces(chunks: AsyncIterable<unknown[]>) {
  let separator = "";
  yield "[";
  for await (const items of chunks) {
    if (items.length === 0) continue;
    yield separator + items.map((item) => JSON.stringify(item)).join(",\n");
    separator = ",\n";
  }
  yield "]";
}
