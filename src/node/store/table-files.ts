import { type ColumnSource, fileWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { CsvLines } from "../../report/csv.ts";
import { columnType, type FlatRow } from "../../report/tidy-tables.ts";
import { writing } from "../files.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { PendingFile } from "./pending-file.ts";

const ROWS_PER_GROUP = 20_000;
const PARQUET_TYPES = { text: "STRING", integer: "INT64", real: "DOUBLE" } as const;

interface Column extends ColumnSource {
  data: unknown[];
}

/** One table as CSV and as Parquet, written as its rows come. A table with no rows has no files. */
export class TableFiles {
  private readonly folder: OutputFolder;
  private readonly name: string;
  private readonly holds: "runs" | "means";
  private readonly csv: PendingFile;
  private readonly parquet: PendingFile;
  private lines: CsvLines | undefined;
  private columns: Column[] = [];
  private writer: ParquetWriter | undefined;

  constructor(folder: OutputFolder, name: string, holds: "runs" | "means") {
    this.folder = folder;
    this.name = name;
    this.holds = holds;
    this.csv = folder.open(`${name}.csv`);
    this.parquet = folder.open(`${name}.parquet`);
  }

  add(row: FlatRow): void {
    if (!this.lines) {
      this.lines = new CsvLines(row, this.holds);
      this.columns = Object.keys(row).map((name) => ({
        name,
        type: PARQUET_TYPES[columnType(name, this.holds)],
        nullable: true,
        data: [],
      }));
      this.csv.append(this.lines.header);
    }
    this.csv.append(this.lines.line(row));
    for (const { name, type, data } of this.columns) {
      const value = Number.isNaN(row[name]) ? null : row[name];
      data.push(type === "INT64" && value !== null ? BigInt(value as number) : value);
    }
    if (this.columns[0].data.length === ROWS_PER_GROUP) this.writeGroup();
  }

  finish(): void {
    if (!this.lines) {
      for (const extension of ["csv", "parquet"]) this.folder.remove(`${this.name}.${extension}`);
      return;
    }
    if (this.columns[0].data.length > 0) this.writeGroup();
    writing(this.parquet.path, () => this.writer?.finish());
    this.csv.finish();
    this.parquet.finish();
  }

  private writeGroup(): void {
    const columnData = this.columns;
    writing(this.parquet.path, () => {
      this.writer ??= new ParquetWriter({
        writer: fileWriter(this.parquet.scratch),
        schema: schemaFromColumnData({ columnData }),
      });
      this.writer.write({ columnData, rowGroupSize: ROWS_PER_GROUP });
    });
    for (const column of columnData) column.data = [];
  }
}
