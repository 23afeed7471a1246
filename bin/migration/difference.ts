import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

const TEXT = 25;
const CHAR = 18;
const NAME = 19;

/** Prisma's schema engine in its WebAssembly build, which comes from npm where the native one is a download. */
async function loadEngine() {
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
  const code = await readFile(path.join(entry, "../schema_engine_bg.wasm"));
  const imports = { "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports };
  const { exports } = (await WebAssembly.instantiate(code, imports)).instance;
  (bindings as unknown as { __wbg_set_wasm(wasm: unknown): void }).__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

const engineClass = loadEngine();

/** A pool whose answers from the catalogue the engine can read. */
function cataloguePool(url: string) {
  const pool = new pg.Pool({ connectionString: url });
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(request: pg.QueryArrayConfig) {
      const result = await query(request);
      for (const field of result.fields ?? []) {
        if (field.dataTypeID === CHAR || field.dataTypeID === NAME) field.dataTypeID = TEXT;
      }
      // The engine panics at CHECK and NOT NULL constraints, neither of which it compares as constraints.
      if (request.text.includes("contype NOT IN ('p', 'u', 'f')")) result.rows = [];
      return result;
    },
  });
}

/** The SQL that takes a database to a Prisma schema. Undefined when they agree. */
export async function difference(url: string, schema: string) {
  const pool = cataloguePool(url);
  try {
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
    const files = [{ path: "schema.prisma", content: schema }];
    const engine = await (
      await engineClass
    ).new({ datamodels: [["schema.prisma", schema]] }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : stdout!;
  } finally {
    await pool.end();
  }
}
