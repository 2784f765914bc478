import assert from "node:assert/strict";
import test from "node:test";
import { listPictures } from "../site/static/embed/picture-list.js";

const BASE = "https://example.org/post/";
const read = (text) => listPictures(text, BASE).map(({ color, name, address }) => [color, name, address.replace(BASE, "")]);

test("pictures are read as people list them", () => {
  const wanted = [["white", "rook", "r.png"], [undefined, "king", "k.png"]];
  for (const text of ["white-rook=r.png king=k.png", "White rook = r.png, king = k.png", "\r\n\twhite_rook=r.png;\r\n\tking=k.png;\r\n"]) {
    assert.deepEqual(read(text), wanted);
  }
  assert.deepEqual(read(""), []);
});

test("names keep their spaces and commas, and addresses their punctuation", () => {
  assert.deepEqual(read("black dragon horse=h.png?a=1,2 (1,4)=data:image/png;base64,AA=="), [
    ["black", "dragon horse", "h.png?a=1,2"],
    [undefined, "(1,4)", "data:image/png;base64,AA=="],
  ]);
});

test("what is no pair is refused", () => {
  for (const text of ["r.png", "rook=", "rook=my rook.png", "rook=http://"]) assert.throws(() => read(text), /must be pairs/);
});
