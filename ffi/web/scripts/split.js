// Optimises the linked module, and moves each optional system into a file of its own. Such a part
// imports the memory, and whatever it shares with another, from footwork.wasm.
// Binaryen's wasm-split does the like, but its npm package leaves that out.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import binaryen from 'binaryen';

const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SIMD128, SignExt } = binaryen.Features;
const FEATURES = BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SIMD128 | SignExt;
const PANICS = /4core9panicking|(slice_index|slice_error|len_mismatch)_fail|(unwrap|expect)_failed/;

/** The optimised module's top-level forms, as text: a list for each keyword. */
function readForms(path, isCalled) {
  const module = binaryen.readBinary(readFileSync(path));
  module.setFeatures(FEATURES);
  const listed = (count, get) => Array.from({ length: count }, (_, index) => get(index));
  for (const { name } of listed(module.getNumExports(), (it) => binaryen.getExportInfo(module.getExportByIndex(it)))) {
    if (name.startsWith('fwk_') && !isCalled(name)) module.removeExport(name);
  }
  // A panic is a trap here, and nothing could show the message that these put together.
  for (const func of listed(module.getNumFunctions(), (it) => module.getFunctionByIndex(it))) {
    if (PANICS.test(binaryen.Function.getName(func))) binaryen.Function.setBody(func, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  module.runPasses(['flatten', 'rereloop']);
  module.optimize();
  module.optimize();
  const forms = {};
  for (const [form, keyword] of module.emitStackIR().matchAll(/^ \((\w+).*(?:\n(?: {2}.*| \)))*/gm)) (forms[keyword] ??= []).push(form);
  return forms;
}

function write(path, forms) {
  const module = binaryen.parseText(`(module\n${forms.join('\n')}\n)`);
  module.setFeatures(FEATURES);
  module.runPasses(['remove-unused-module-elements', 'reorder-functions-by-name']);
  if (!module.validate()) throw new Error(`${path} is not valid`);
  writeFileSync(path, module.emitBinary());
}

/** @param {string} text */
const namesIn = (text) => text.match(/\$[^\s()]+/g) ?? [];

/**
 * @param {string} linked
 * @param {Record<string, string[]>} parts The exports of each.
 * @param {string} folder Where the compiled JavaScript is. What that never calls is left out.
 */
export function writeParts(linked, parts, folder) {
  const scripts = readdirSync(folder, { recursive: true }).filter((it) => it.endsWith('.js'));
  const calls = new Set(scripts.flatMap((it) => readFileSync(join(folder, it), 'utf8').match(/(?<=wasm\.)\w+/g)));
  const { func, export: exports, ...forms } = readForms(linked, (name) => calls.has(name));
  const bodies = new Map(func.map((form) => [namesIn(form)[0], form]));
  const calledBy = (name) => namesIn(bodies.get(name)).filter((it) => bodies.has(it));
  const reachedFrom = (roots) => {
    const reached = new Set(roots.flatMap(namesIn).filter((it) => bodies.has(it)));
    for (const name of reached) calledBy(name).forEach((it) => reached.add(it));
    return reached;
  };
  // Each is declared here, exported by the main file and imported by a part.
  const shared = new Map();
  const share = (declaration) => {
    const [, keyword, name] = declaration.match(/\((\w+) ([^\s)]+)/);
    if (!shared.has(name + keyword)) shared.set(name + keyword, { key: `"${shared.size}"`, keyword, name });
    return `(import "footwork" ${shared.get(name + keyword).key} ${declaration})`;
  };

  let mainExports = exports;
  for (const [part, names] of Object.entries(parts)) {
    const isOwn = (form) => names.includes(form.match(/"(.*?)"/)[1]);
    const ownExports = exports.filter(isOwn);
    const needed = reachedFrom([...forms.elem, ...exports.filter((it) => !isOwn(it))]);
    const own = [...reachedFrom(ownExports)].filter((it) => !needed.has(it));
    const borrowed = new Set([...own.flatMap(calledBy), ...ownExports.flatMap(namesIn)].filter((it) => needed.has(it)));
    const imports = [
      ...forms.memory,
      ...forms.table,
      ...forms.global.map((it) => it.replace(/ \(?i32\.const .*/s, ')')),
      ...[...borrowed].map((name) => `${bodies.get(name).split('\n')[0]})`),
    ].map(share);
    write(join(folder, `${part}.wasm`), [...forms.type, ...imports, ...ownExports, ...own.map((name) => bodies.get(name))]);
    mainExports = mainExports.filter((it) => !isOwn(it));
  }
  const lent = [...shared.values()].map(({ key, keyword, name }) => `(export ${key} (${keyword} ${name}))`);
  write(join(folder, 'footwork.wasm'), [...Object.values(forms).flat(), ...mainExports, ...lent, ...func]);
}
