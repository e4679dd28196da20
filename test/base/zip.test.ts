import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { fromBytes, readWhole } from "../../src/base/input-file.ts";
import { listZip } from "../../src/base/zip.ts";

const hello = Buffer.from("hello");
const list = (bytes) => listZip(fromBytes("a.zip", bytes));

/** A zip of one file, with a change to that file's record in the directory. */
function altered(content, change) {
  const zip = Buffer.from(zipSync({ file: content }));
  change(zip.subarray(zip.lastIndexOf("PK\x01\x02")));
  return zip;
}

test("entries have their size and checksum before they are unpacked", async () => {
  const entries = await list(zipSync({ "folder/": new Uint8Array(), "folder/é": hello, ".DS_Store": hello }));
  expect(entries).toMatchObject([{ name: "a.zip/folder/é", size: 5, crc: "3610a686" }]);
  expect(Buffer.from(await readWhole(entries[0]))).toEqual(hello);
});

test("a long comment does not hide the directory", async () => {
  const zip = Buffer.from(zipSync({ hello }));
  zip.writeUint16LE(60_000, zip.length - 2);
  expect(await list(Buffer.concat([zip, Buffer.alloc(60_000, "x")]))).toHaveLength(1);
});

test("Zip64, as Info-ZIP's `zip -fz` writes it", async () => {
  const [entry] = await list(
    Buffer.from(
      "UEsDBC0AAAAAADmuIV6GphA2//////////8BABQAaAEAEAAFAAAAAAAAAAUAAAAAAAAAaGVsbG9QSwECHgMtAAAAAAA5riFehqYQNgUAAAD/////AQAMAAAAAAABAAAApIEAAAAAaAEACAAFAAAAAAAAAFBLBgYsAAAAAAAAAB4DLQAAAAAAAAAAAAEAAAAAAAAAAQAAAAAAAAA7AAAAAAAAADgAAAAAAAAAUEsGBwAAAABzAAAAAAAAAAEAAABQSwUGAAAAAAEAAQA7AAAA/////wAA",
      "base64",
    ),
  );
  expect(Buffer.from(await readWhole(entry))).toEqual(hello);
});

test("a zip that claims too much is refused from its directory", async () => {
  await expect(list(altered(hello, (record) => record.writeUint32LE(2 ** 30, 24)))).rejects.toThrow("64 MB");
});

test.for([
  ["swells past its stated size", new Uint8Array(2 ** 21), (record) => record.writeUint32LE(2048, 24), "damaged"],
  ["has a password", hello, (record) => record.writeUint16LE(1, 8), "password"],
  ["is packed by LZMA", hello, (record) => record.writeUint16LE(14, 10), "other than Deflate"],
])("an entry that %s is refused", async ([, content, change, cause]) => {
  const [entry] = await list(altered(content, change));
  await expect(readWhole(entry)).rejects.toThrow(cause);
});
